import { line } from "d3-shape";

import type { RefinementOutput } from "@/core/api/schema";
import { Chart } from "@/core/charts/Chart";
import { Legend, Marker, SERIES } from "@/core/charts/series";
import { Section } from "@/core/ui/Section";

import { formatScore, referenceOf } from "./labels";

const MEASURES = [
  { key: "map50", label: "Finds the same hands (mAP50)", series: SERIES.teal },
  { key: "map50_95", label: "Draws the same boxes (mAP50-95)", series: SERIES.orange },
] as const;

export function ScoreCurve({ refinement }: { refinement: RefinementOutput }) {
  const { cycles, planned_cycles } = refinement;
  const reference = referenceOf(refinement);
  const scores = [cycles[0]?.outcome?.before, ...cycles.map(({ outcome }) => outcome?.after)];
  const points = scores.flatMap((score, cycle) => (score ? [{ cycle, score }] : []));
  if (!points.length) return null;
  const lowest = Math.min(...points.map(({ score }) => score.map50_95));

  function describe(cycle: number) {
    const score = scores[cycle];
    const values = score && MEASURES.map(({ key, label }) => `${label} ${formatScore(score[key])}`);
    return `${cycle ? `Cycle ${cycle}` : "At the start"}: ${values?.join(" · ") ?? "no result"}`;
  }

  return (
    <Section title={reference.title} lead={reference.lead}>
      <Legend entries={[...MEASURES]} />
      <Chart
        label={`${reference.title} after each cycle`}
        height={220}
        x={{
          label: "Cycle",
          domain: [0, planned_cycles],
          format: (cycle) => (cycle ? String(cycle) : "Start"),
        }}
        y={{ label: reference.score, domain: [Math.max(lowest - 0.1, 0), 1] }}
        describe={describe}
      >
        {(x, y) =>
          MEASURES.map(({ key, series }) => {
            const places = points.map(({ cycle, score }): [number, number] => [
              x(cycle),
              y(score[key]),
            ]);
            return (
              <g key={key}>
                <path d={line()(places) ?? ""} fill="none" stroke={series.colour} strokeWidth={2} />
                {places.map(([left, top]) => (
                  <Marker key={left} series={series} x={left} y={top} area={90} />
                ))}
              </g>
            );
          })
        }
      </Chart>
    </Section>
  );
}
