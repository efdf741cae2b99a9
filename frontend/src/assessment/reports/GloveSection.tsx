import { Text } from "@mantine/core";

import type { SkillReport } from "@/core/api/schema";
import { Section } from "@/core/ui/Section";

import { AttemptTime } from "./AttemptTime";
import { MetricTable } from "./MetricTable";

export function GloveSection({ report: { glove, recordings } }: { report: SkillReport }) {
  if (!glove.attempt) return null;
  const names = (counted: boolean) =>
    recordings
      .filter(({ analysis, counted_s }) => analysis && (counted_s !== null) === counted)
      .map(({ name }) => name)
      .join(", ");
  return (
    <Section title="Motion metrics" lead="From the glove.">
      <AttemptTime attempt={glove.attempt} />
      {names(true) && names(false) && (
        <Text size="sm" c="dimmed">
          These figures come from {names(true)}, and leave out {names(false)}.
        </Text>
      )}
      <MetricTable label="Motion metrics from the glove" metrics={glove.metrics} />
    </Section>
  );
}
