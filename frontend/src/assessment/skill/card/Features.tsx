import { Button, Group, Progress, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";

import type { FeatureUse } from "@/core/api/schema";
import { DataTable } from "@/core/ui/DataTable";
import { formatPercent } from "@/core/ui/format";
import { Section } from "@/core/ui/Section";

const SHOWN_AT_FIRST = 12;

export function Features({ features }: { features: FeatureUse[] }) {
  const [showAll, { toggle }] = useDisclosure();
  return (
    <Section
      title="Features and their stability"
      lead="A feature that most folds of the validation chose is more likely to matter for new people too."
      actions={
        features.length > SHOWN_AT_FIRST && (
          <Button size="xs" variant="default" onClick={toggle}>
            {showAll ? "Show fewer" : `Show all ${features.length}`}
          </Button>
        )
      }
    >
      <DataTable
        label="Features"
        rows={showAll ? features : features.slice(0, SHOWN_AT_FIRST)}
        rowKey={({ name }) => name}
        columns={[
          { title: "Feature", cell: ({ label }) => label },
          {
            title: "Chosen in folds",
            cell: ({ share_of_folds }) => (
              <Group gap="xs" wrap="nowrap">
                <Progress value={share_of_folds * 100} w={80} aria-hidden />
                <Text size="sm" flex="none">
                  {formatPercent(share_of_folds)}
                </Text>
              </Group>
            ),
          },
          { title: "In the final model", cell: ({ in_model }) => (in_model ? "Yes" : "No") },
          features.some(({ weight }) => weight !== null) && {
            title: "Share of the weight",
            cell: ({ weight }) => (weight === null ? null : formatPercent(weight)),
          },
        ]}
      />
    </Section>
  );
}
