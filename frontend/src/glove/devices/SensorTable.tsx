import { Checkbox, NativeSelect, Text } from "@mantine/core";
import { group } from "d3-array";

import type { ChannelOutput as Channel, DeviceColumnOutput as Column } from "@/core/api/schema";
import { DataTable } from "@/core/ui/DataTable";
import { optionsOf } from "@/core/ui/options";

import { FINGERS, HANDS, withIgnored, withPlace, withSide } from "./sensors";

const PLACES = optionsOf({
  "": "Not stated",
  wrist: "Wrist",
  hand: "Back of the hand",
  forearm: "Forearm",
  ...FINGERS,
});

interface Props {
  columns: Column[];
  /** Then the columns that name no sensor need a hand too. */
  handsAsked: boolean;
  onChange: (columns: Column[]) => void;
}

/** A row for each physical sensor, however many columns it has. */
export function SensorTable({ columns, handsAsked, onChange }: Props) {
  const channels = columns.flatMap(({ role, channel }) =>
    channel && (channel.sensor || (handsAsked && role === "channel" && channel.kind !== "other"))
      ? { ...channel, role }
      : [],
  );
  const sensors = [...group(channels, ({ sensor }) => sensor)]
    .map(([name, own]) => ({
      name,
      label: name ?? "Unnamed sensor",
      side: own[0]!.side,
      worn: own.find(({ kind }) => kind !== "bend"),
      ignored: !own.some(({ role }) => role === "channel"),
    }))
    .sort((a, b) => a.label.localeCompare(b.label, "en", { numeric: true }));
  if (!sensors.length) return null;
  return (
    <DataTable
      label="Sensors"
      rows={sensors}
      rowKey={({ label }) => label}
      columns={[
        {
          title: "Sensor",
          cell: ({ label }) => (
            <Text size="sm" fw={600}>
              {label}
            </Text>
          ),
        },
        {
          title: "Hand",
          cell: ({ name, label, side, ignored }) => (
            <NativeSelect
              size="xs"
              aria-label={`Hand of ${label}`}
              data={optionsOf(HANDS)}
              required={handsAsked && !ignored}
              value={side ?? ""}
              onChange={({ target }) =>
                onChange(withSide(columns, name, (target.value || null) as Channel["side"]))
              }
            />
          ),
        },
        {
          title: "Worn on",
          cell: ({ name, label, worn }) =>
            worn && (
              <NativeSelect
                size="xs"
                aria-label={`Place of ${label}`}
                data={PLACES}
                value={worn.place ?? worn.finger ?? ""}
                onChange={({ target }) =>
                  onChange(withPlace(columns, name, (target.value || null) as Channel["place"]))
                }
              />
            ),
        },
        {
          cell: ({ name, ignored }) =>
            name && (
              <Checkbox
                label="Ignore"
                aria-label={`Ignore ${name}`}
                checked={ignored}
                onChange={() => onChange(withIgnored(columns, [name], !ignored))}
              />
            ),
        },
      ]}
    />
  );
}
