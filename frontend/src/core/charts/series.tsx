import { Group, Text } from "@mantine/core";
import { symbol, symbolCircle, symbolDiamond, symbolSquare, symbolTriangle } from "d3-shape";

/** Each series has a shape as well as a colour. */
export const SERIES = {
  teal: { colour: "#0b6b6b", shape: symbolCircle },
  orange: { colour: "#c2410c", shape: symbolTriangle },
  violet: { colour: "#6741d9", shape: symbolSquare },
  grey: { colour: "#55626c", shape: symbolDiamond },
};

export type Series = (typeof SERIES)[keyof typeof SERIES];

export function Marker({
  series,
  x,
  y,
  area = 44,
}: {
  series: Series;
  x: number;
  y: number;
  area?: number;
}) {
  return (
    <path
      d={symbol(series.shape, area)() ?? ""}
      transform={`translate(${x} ${y})`}
      fill={series.colour}
      stroke="white"
      strokeWidth={0.75}
    />
  );
}

export function Legend({ entries }: { entries: { label: string; series: Series }[] }) {
  return (
    <Group gap="2px 16px">
      {entries.map(({ label, series }) => (
        <Group key={label} gap={4}>
          <svg width={16} height={16} aria-hidden>
            <Marker series={series} x={8} y={8} area={70} />
          </svg>
          <Text size="sm">{label}</Text>
        </Group>
      ))}
    </Group>
  );
}
