import { NativeSelect, Text } from "@mantine/core";

import type { ChannelOutput as Channel, DeviceColumnOutput as Column } from "@/api/schema";
import { DataTable } from "@/ui/DataTable";
import { optionsOf } from "@/ui/options";

const ROLES: Record<Column["role"], string> = {
  time: "Time",
  channel: "Sensor",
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
  finger: {
    "": "None",
    thumb: "Thumb",
    index: "Index",
    middle: "Middle",
    ring: "Ring",
    little: "Little",
  },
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
  firstRows: string[][];
  onChange: (columns: Column[]) => void;
}

export function ColumnEditor({ columns, firstRows, onChange }: Props) {
  function roleSelect(column: Column, place: number) {
    return (
      <NativeSelect
        size="xs"
        aria-label={`Role of ${column.name}`}
        data={optionsOf(ROLES)}
        value={column.role}
        onChange={(event) => {
          const role = event.target.value as Column["role"];
          const channel = column.channel ?? unknownChannel(column.name);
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
        onChange={(event) =>
          onChange(
            columns.with(place, {
              ...column,
              channel: { ...channel, [field]: event.target.value || null },
            }),
          )
        }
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
          title: "Column and first values",
          cell: ({ name }, place) => (
            <>
              <Text size="sm" fw={600}>
                {name}
              </Text>
              <Text size="xs" c="dimmed">
                {firstRows
                  .slice(0, 3)
                  .map((row) => row[place])
                  .join(" · ")}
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
      ]}
    />
  );
}
