import { SimpleGrid, Stack, Title } from "@mantine/core";
import { rollup } from "d3-array";

import { WINDOW_LABEL } from "@/assessment/skill/levels";
import type { CohortFigures } from "@/core/api/schema";
import { Heatmap } from "@/core/charts/Heatmap";
import { capitalise, formatNumber } from "@/core/ui/format";
import { Section } from "@/core/ui/Section";

export function VarianceFigure({ figures: { levels, sensors } }: { figures: CohortFigures }) {
  const largest = rollup(
    sensors,
    (all) => Math.max(...all.flatMap(({ variances }) => variances)),
    ({ channel }) => channel,
  );
  return (
    <Section
      title="Variance by sensor and time"
      lead="Darker cells vary more between sessions. Each sensor has its own scale, which all levels share. A level needs two sessions."
    >
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        {levels.map((level) => {
          const rows = sensors.filter((each) => each.level === level && each.sessions > 1);
          if (!rows.length) return null;
          return (
            <Stack key={level} gap="xs">
              <Title order={3}>{capitalise(level)}s</Title>
              <Heatmap
                label={`Variance among ${level}s`}
                columnLabel={WINDOW_LABEL}
                rows={rows.map(({ channel, variances }) => ({
                  name: channel,
                  shares: variances.map((variance) => variance / (largest.get(channel) || 1)),
                }))}
                describe={(row, window) =>
                  `${rows[row]!.channel}, window ${window + 1}: variance ${formatNumber(rows[row]!.variances[window]!)}.`
                }
              />
            </Stack>
          );
        })}
      </SimpleGrid>
    </Section>
  );
}
