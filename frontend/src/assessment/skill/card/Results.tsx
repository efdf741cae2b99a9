import { Text } from "@mantine/core";

import { formatDecimal } from "@/assessment/skill/labels";
import type { Estimate, ModelCard, ValidationResults } from "@/core/api/schema";
import { DataTable } from "@/core/ui/DataTable";
import { formatNumber, formatPercent } from "@/core/ui/format";
import { Section } from "@/core/ui/Section";

interface Measure {
  key: keyof ValidationResults;
  label: string;
  meaning: string;
  format: (value: number) => string;
}

const MEASURES: Measure[] = [
  {
    key: "balanced_accuracy",
    label: "Balanced accuracy",
    meaning: "The share of sessions given the right level, with each level counting alike",
    format: formatPercent,
  },
  {
    key: "accuracy",
    label: "Accuracy",
    meaning: "The share of all sessions given the right level",
    format: formatPercent,
  },
  {
    key: "spearman",
    label: "Spearman correlation",
    meaning: "1 if it ranks all sessions as the raters do",
    format: formatDecimal,
  },
  {
    key: "spearman_within_person",
    label: "Spearman within a person",
    meaning: "Whether it follows one person's better and worse sessions",
    format: formatDecimal,
  },
  {
    key: "mean_absolute_error",
    label: "Mean error",
    meaning: "In points of the raters' scale; lower is better",
    format: formatDecimal,
  },
];

export function Results({ card: { results, baseline, permutation } }: { card: ModelCard }) {
  return (
    <Section
      title="Results"
      lead="With 95% intervals over people, beside a model that knows only the time taken."
    >
      <DataTable
        label="Results"
        rows={MEASURES.filter(({ key }) => results[key] ?? baseline[key])}
        rowKey={({ key }) => key}
        columns={[
          {
            title: "Measure",
            cell: ({ label, meaning }) => (
              <>
                <Text size="sm" fw={600}>
                  {label}
                </Text>
                <Text size="xs" c="dimmed">
                  {meaning}
                </Text>
              </>
            ),
          },
          {
            title: "This model",
            cell: ({ key, format }) => <Interval estimate={results[key]} format={format} />,
          },
          {
            title: "Duration alone",
            cell: ({ key, format }) => <Interval estimate={baseline[key]} format={format} />,
          },
        ]}
      />
      <Text size="sm">
        <b>Permutation test: p = {formatNumber(permutation.p_value)}.</b> The labels were shuffled
        between people {permutation.permutations.toLocaleString("en")} times, and p is how often
        that did as well as the true labels. A model is used only at 0.05 or less. The test used a
        model fixed in advance ({permutation.model}).
      </Text>
    </Section>
  );
}

function Interval({ estimate, format }: { estimate: Estimate | null; format: Measure["format"] }) {
  if (!estimate) return "No answer";
  return (
    <>
      <Text fz="lg" fw={650}>
        {format(estimate.value)}
      </Text>
      <Text size="xs" c="dimmed">
        {format(estimate.low)} to {format(estimate.high)}
      </Text>
    </>
  );
}
