import { Stack, Text } from "@mantine/core";
import { range } from "d3-array";
import { area, line } from "d3-shape";

import { formatPhase, phaseLabel, WINDOWS } from "@/assessment/skill/levels";
import type { Overlay, SensorOverlay } from "@/core/api/schema";
import { Chart } from "@/core/charts/Chart";
import { Marker, SERIES } from "@/core/charts/series";
import { formatPercent } from "@/core/ui/format";

const PLACES = range(WINDOWS);

export function SensorOverlayChart({
  sensor: { channel, own, low, mean, high, worst },
  covers,
}: {
  sensor: SensorOverlay;
  covers: Overlay["covers"];
}) {
  const outside = PLACES.filter((at) => own[at]! < low[at]! || own[at]! > high[at]!);
  return (
    <Stack gap={0} miw={0}>
      <Text size="sm" fw={600} style={{ overflowWrap: "anywhere" }}>
        {channel}
      </Text>
      <Text size="xs" c="dimmed" mb={4}>
        Farthest around {formatPercent((worst.start + worst.end) / 2)}, by {worst.size.toFixed(1)}{" "}
        SD
      </Text>
      <Chart
        label={`${channel} over the experts' band, outside it in ${outside.length} of ${WINDOWS} windows`}
        height={190}
        x={{ label: phaseLabel(covers), domain: [0, WINDOWS + 1], format: formatPhase }}
        y={{
          label: "Standardised reading",
          domain: [Math.min(...low, ...own), Math.max(...high, ...own)],
        }}
      >
        {(x, y) => {
          const across = (at: number) => x(at + 1);
          const up = (values: number[]) => (at: number) => y(values[at]!);
          const trace = (values: number[]) => line(across, up(values))(PLACES) ?? "";
          const [experts, trainee] = [SERIES.teal, SERIES.orange];
          return (
            <>
              <path
                d={area(across, up(low), up(high))(PLACES) ?? ""}
                fill={experts.colour}
                fillOpacity={0.16}
              />
              <path d={trace(mean)} fill="none" stroke={experts.colour} strokeDasharray="4 3" />
              <path d={trace(own)} fill="none" stroke={trainee.colour} strokeWidth={2} />
              {outside.map((at) => (
                <Marker key={at} series={trainee} x={across(at)} y={y(own[at]!)} area={60} />
              ))}
            </>
          );
        }}
      </Chart>
    </Stack>
  );
}
