import { NativeSelect, Text, TextInput } from "@mantine/core";

import type {
  ChannelOutput as Channel,
  DeviceColumnOutput as Column,
  ReadingPreview,
} from "@/core/api/schema";
import { DataTable } from "@/core/ui/DataTable";
import { optionsOf } from "@/core/ui/options";

import { FINGERS, HANDS } from "./sensors";

const ROLES: Record<Column["role"], string> = {
  time: "Time",
  channel: "Reading",
  repetition: "Repetition mark",
  ignored: "Ignore",
};
const CHOICES = {
  kind: {
    bend: "Bend",
    accelerometer: "Acceleration",
    gyroscope: "Rate of turn",
    position: "Position",
    velocity: "Velocity",
    orientation: "Orientation",
    gripper: "Gripper",
    other: "Other",
  } satisfies Record<Channel["kind"], string>,
  finger: { "": "None", ...FINGERS },
  side: HANDS,
  joint: { "": "Whole finger", mcp: "Knuckle (MCP)", pip: "Middle (PIP)", dip: "Tip (DIP)" },
  axis: { "": "None", x: "X", y: "Y", z: "Z" },
};

function unknownChannel(name: string): Channel {
  return {
    name,
    kind: "other",
    unit: null,
    finger: null,
    joint: null,
    axis: null,
    side: null,
    sensor: null,
    place: null,
  };
}

interface Props {
  columns: Column[];
  preview?: ReadingPreview;
  onChange: (columns: Column[]) => void;
}

export function ColumnEditor({ columns, preview, onChange }: Props) {
  /** A saved device's columns may be in another order and case than the file's. */
  function firstValues(name: string) {
    const place = preview?.header.findIndex((each) => each.toLowerCase() === name.toLowerCase());
    return preview?.first_rows.slice(0, 3).flatMap((row) => row[place!] ?? []) ?? [];
  }

  function changeChannel(place: number, field: keyof Channel, value: string) {
    const column = columns[place]!;
    onChange(
      columns.with(place, { ...column, channel: { ...column.channel!, [field]: value || null } }),
    );
  }

  function roleSelect(column: Column, place: number) {
    return (
      <NativeSelect
        size="xs"
        aria-label={`Role of ${column.name}`}
        data={optionsOf(ROLES)}
        value={column.role}
        onChange={(event) => {
          const role = event.target.value as Column["role"];
          const channel =
            column.channel ?? (role === "channel" ? unknownChannel(column.name) : null);
          onChange(columns.with(place, { ...column, role, channel }));
        }}
      />
    );
  }

  function channelSelect(field: keyof typeof CHOICES, column: Column, place: number) {
    const { role, channel, name } = column;
    if (role !== "channel" || !channel) return null;
    return (
      <NativeSelect
        size="xs"
        aria-label={`The ${field} of ${name}`}
        data={optionsOf(CHOICES[field])}
        value={channel[field] ?? ""}
        onChange={(event) => changeChannel(place, field, event.target.value)}
      />
    );
  }

  return (
    <DataTable
      label="Columns"
      rows={columns}
      rowKey={(_, place) => place}
      columns={[
        {
          title: preview ? "Column and first values" : "Column",
          cell: ({ name }) => (
            <>
              <Text size="sm" fw={600}>
                {name}
              </Text>
              <Text size="xs" c="dimmed">
                {firstValues(name).join(" · ")}
              </Text>
            </>
          ),
        },
        { title: "Role", cell: roleSelect },
        { title: "Measures", cell: (column, place) => channelSelect("kind", column, place) },
        { title: "Finger", cell: (column, place) => channelSelect("finger", column, place) },
        {
          title: "Joint or axis",
          cell: (column, place) =>
            channelSelect(column.channel?.kind === "bend" ? "joint" : "axis", column, place),
        },
        { title: "Hand", cell: (column, place) => channelSelect("side", column, place) },
        {
          title: "Sensor",
          cell: ({ name, role, channel }, place) =>
            role === "channel" && (
              <TextInput
                size="xs"
                aria-label={`The sensor of ${name}`}
                value={channel?.sensor ?? ""}
                onChange={(event) => changeChannel(place, "sensor", event.target.value)}
              />
            ),
        },
      ]}
    />
  );
}
