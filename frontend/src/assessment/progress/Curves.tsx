import { Group, NativeSelect, Stack, Text } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { extent } from "d3-array";
import { line } from "d3-shape";

import type { CurvePoint, LearningCurve } from "@/core/api/schema";
import { Chart } from "@/core/charts/Chart";
import classes from "@/core/charts/charts.module.css";
import { Legend, Marker, SERIES } from "@/core/charts/series";
import { capitalise, formatCount, formatDay } from "@/core/ui/format";

import { measureTitle, OUTCOMES, withUnit } from "./labels";

const KINDS = { practice: SERIES.teal, test: SERIES.violet };

interface Props {
  curves: LearningCurve[];
  /** The session to ring. */
  sessionId?: string;
}

export function Curves({ curves, sessionId }: Props) {
  const [key, choose] = useInputState("");
  const holdsSession = ({ measure, points }: LearningCurve) =>
    measure.key !== "score" && points.some(({ session_id }) => session_id === sessionId);
  const curve =
    curves.find(({ measure }) => measure.key === key) ?? curves.find(holdsSession) ?? curves[0];
  if (!curve) return null;
  const { measure, points, left_out } = curve;
  const legend = [
    { label: "Practice", series: KINDS.practice },
    { label: "Test", series: KINDS.test },
  ];
  return (
    <Stack gap="xs">
      <Group justify="space-between" align="flex-end">
        <NativeSelect
          label="Figure to follow"
          maw="100%"
          data={curves.map((each) => ({
            value: each.measure.key,
            label: measureTitle(each.measure),
          }))}
          value={measure.key}
          onChange={choose}
        />
        <Group gap="2px 16px">
          <Legend entries={legend} />
          {points.some(hasFailed) && (
            <Text size="sm">
              <Text span c="red.9" fw={700}>
                ✕
              </Text>{" "}
              Critical error
            </Text>
          )}
        </Group>
      </Group>
      {points.length > 0 && <Curve curve={curve} sessionId={sessionId} />}
      {left_out > 0 && (
        <Text size="sm" c="dimmed">
          {formatCount(left_out, "attempt is", "attempts are")} left out. Incomplete attempts, and
          figures that were measured in another way, cannot be compared with these.
        </Text>
      )}
    </Stack>
  );
}

const hasFailed = ({ outcome }: CurvePoint) => outcome === "critical_error";

function Curve({
  curve: { measure, points, cutoff },
  sessionId,
}: {
  curve: LearningCurve;
  sessionId?: string;
}) {
  const [low = 0, high = 1] = extent([...points.map(({ value }) => value), cutoff ?? NaN]);
  const margin = (high - low || Math.abs(high) || 1) * 0.2;
  const scale = measure.unit ? `In ${measure.unit}` : measure.label;
  function describe(attempt: number) {
    const { performed_on, kind, value, outcome } = points[attempt - 1]!;
    return `${capitalise(kind)} on ${formatDay(performed_on)}: ${withUnit(value, measure)}. ${OUTCOMES[outcome]}`;
  }
  return (
    <Chart
      label={`Learning curve: ${measure.label}`}
      height={240}
      x={{ label: "Attempt", domain: [1, points.length] }}
      y={{
        label: measure.better ? `${scale}, ${measure.better} is better` : scale,
        domain: [low < 0 ? low - margin : Math.max(low - margin, 0), high + margin],
      }}
      describe={describe}
    >
      {(x, y) => (
        <>
          {cutoff !== null && (
            <>
              <line
                x1={x.range()[0]}
                x2={x.range()[1]}
                y1={y(cutoff)}
                y2={y(cutoff)}
                stroke="currentColor"
                strokeDasharray="5 4"
              />
              <text x={x.range()[0]! + 4} y={y(cutoff) - 6} className={classes.haloed}>
                Pass mark {withUnit(cutoff, measure)}
              </text>
            </>
          )}
          <path
            d={line()(points.map(({ value }, place) => [x(place + 1), y(value)])) ?? ""}
            fill="none"
            stroke="var(--mantine-color-gray-5)"
            strokeWidth={1.5}
          />
          {points.map((point, place) => (
            <g key={point.session_id}>
              {point.session_id === sessionId && (
                <circle
                  cx={x(place + 1)}
                  cy={y(point.value)}
                  r={12}
                  fill="none"
                  stroke="currentColor"
                />
              )}
              <Marker series={KINDS[point.kind]} x={x(place + 1)} y={y(point.value)} area={110} />
              {hasFailed(point) && (
                <path
                  d={`M${x(place + 1) - 4} ${y(point.value) - 20}l8 8m0 -8l-8 8`}
                  stroke="var(--mantine-color-error)"
                  strokeWidth={2.5}
                />
              )}
            </g>
          ))}
        </>
      )}
    </Chart>
  );
}
