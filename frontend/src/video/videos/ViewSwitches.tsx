import { Group, NativeSelect, Switch } from "@mantine/core";

import type { Keys } from "@/core/replay/keys";

import { nextOf, HEAT, type View } from "./view";

const SWITCHES = [
  { name: "boxes", label: "Boxes", key: "B" },
  { name: "trails", label: "Trails", key: "T" },
  { name: "example", label: "Example", key: "E" },
  { name: "cameras", label: "Other cameras", key: "A" },
  { name: "glove", label: "Glove", key: "G" },
  { name: "sound", label: "Sound", key: "U" },
] as const;
const HEATS = Object.keys(HEAT) as View["heat"][];

interface Viewer {
  view: View;
  setView: (changes: Partial<View>) => void;
  /** What this session has to show. */
  offered: Record<keyof View, boolean>;
}

const switchesOf = ({ offered }: Viewer) => SWITCHES.filter(({ name }) => offered[name]);

export function viewKeys(viewer: Viewer): Keys {
  const { view, setView } = viewer;
  const toggles = switchesOf(viewer).map(
    ({ name, key }) => [key.toLowerCase(), () => setView({ [name]: !view[name] })] as const,
  );
  return {
    ...Object.fromEntries(toggles),
    h: () => setView({ heat: nextOf(HEATS, view.heat) }),
  };
}

export function viewShortcuts(viewer: Viewer) {
  const toggles = switchesOf(viewer).map(({ key, label }) => [key, label.toLowerCase()] as const);
  return { ...Object.fromEntries(toggles), H: "heat map" };
}

export function ViewSwitches(viewer: Viewer) {
  const { view, setView, offered } = viewer;
  return (
    <Group gap="8px 16px">
      {switchesOf(viewer).map(({ name, label }) => (
        <Switch
          key={name}
          label={label}
          checked={view[name]}
          onChange={({ target }) => setView({ [name]: target.checked })}
        />
      ))}
      {offered.heat && (
        <NativeSelect
          size="xs"
          aria-label="Heat map"
          data={HEATS.map((value) => ({ value, label: HEAT[value].label }))}
          value={view.heat}
          onChange={({ target }) => setView({ heat: target.value as View["heat"] })}
        />
      )}
    </Group>
  );
}
