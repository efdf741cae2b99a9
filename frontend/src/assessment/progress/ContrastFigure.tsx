import { Group, Stack } from "@mantine/core";
import { range } from "d3-array";
import { area } from "d3-shape";

import type { GroupContrast, GroupSpread, Measure } from "@/core/api/schema";
import { Chart } from "@/core/charts/Chart";
import classes from "@/core/charts/charts.module.css";
import { SERIES } from "@/core/charts/series";
import { formatPercent } from "@/core/ui/format";
import { Stat } from "@/core/ui/Stat";

import { formatMark, measureTitle } from "./labels";

const STEPS = 120;

export function ContrastFigure({
  measure,
  contrast,
}: {
  measure: Measure;
  contrast: GroupContrast;
}) {
  const { novices, experts, cutoff } = contrast;
  const ends = [novices, experts].flatMap(({ mean, deviation }) => [
    mean - 3 * deviation,
    mean + 3 * deviation,
  ]);
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const narrowest = Math.min(novices.deviation, experts.deviation);
  const density = ({ mean, deviation }: GroupSpread, at: number) =>
    (narrowest / deviation) * Math.exp(-(((at - mean) / deviation) ** 2) / 2);
  const groups = [
    { label: "Novices", spread: novices, colour: SERIES.orange.colour },
    { label: "Experts", spread: experts, colour: SERIES.teal.colour },
  ];
  const expected = (spread: GroupSpread) =>
    `${formatPercent(spread.expected_misjudged_share)} under the curve`;
  return (
    <Stack gap="xs">
      <Chart
        label={`The novices' and the experts' curves cross at ${formatMark(cutoff)}`}
        height={220}
        x={{ label: measureTitle(measure), domain: [low, high] }}
        y={{ label: "How common", domain: [0, 1.2], format: () => "" }}
      >
        {(x, y) => (
          <>
            {groups.map(({ label, spread, colour }) => {
              const shape = area<number>(x, y(0), (at) => y(density(spread, at)));
              const between = (from: number, to: number) =>
                range(STEPS + 1).map((step) => from + ((to - from) * step) / STEPS);
              const misjudged = spread.mean < cutoff ? between(cutoff, high) : between(low, cutoff);
              return (
                <g key={label} fill={colour}>
                  <path
                    d={shape(between(low, high)) ?? ""}
                    fillOpacity={0.1}
                    stroke={colour}
                    strokeWidth={2}
                  />
                  <path d={shape(misjudged) ?? ""} fillOpacity={0.6} />
                  <text
                    x={x(spread.mean)}
                    y={y(density(spread, spread.mean) / 2)}
                    textAnchor="middle"
                    className={classes.haloed}
                  >
                    {label}
                  </text>
                </g>
              );
            })}
            <line
              x1={x(cutoff)}
              x2={x(cutoff)}
              y1={y(0)}
              y2={y(1.1)}
              stroke="currentColor"
              strokeDasharray="5 4"
            />
            <text x={x(cutoff)} y={y(1.1) - 4} textAnchor="middle" className={classes.haloed}>
              {formatMark(cutoff)}
            </text>
          </>
        )}
      </Chart>
      <Group gap="xl">
        <Stat
          label="False passes"
          value={`${novices.misjudged} of ${novices.people} novices`}
          note={expected(novices)}
        />
        <Stat
          label="False failures"
          value={`${experts.misjudged} of ${experts.people} experts`}
          note={expected(experts)}
        />
      </Group>
    </Stack>
  );
}
