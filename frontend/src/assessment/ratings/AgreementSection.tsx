import { Text } from "@mantine/core";

import { api } from "@/core/api/client";
import type { Estimate, ModelAgreement, Named } from "@/core/api/schema";
import { DataTable } from "@/core/ui/DataTable";
import { formatCount } from "@/core/ui/format";
import { Loaded } from "@/core/ui/Loaded";
import { Section } from "@/core/ui/Section";

function describeIcc(icc: Estimate | null) {
  if (!icc) return "Too few sessions, or too alike, to say";
  return `${icc.value.toFixed(2)} (95% interval ${icc.low.toFixed(2)} to ${icc.high.toFixed(2)})`;
}

function describeLeniency({
  raters,
  mean_difference,
}: {
  raters: Named[];
  mean_difference: number;
}) {
  const gap = Math.abs(mean_difference).toFixed(1);
  return gap === "0.0"
    ? "Neither"
    : `${raters[mean_difference > 0 ? 0 : 1]?.name}, by ${gap} points`;
}

function describeModel({ model_version, sessions, spearman, icc }: ModelAgreement) {
  const over = `Over ${formatCount(sessions, "session")}, skill model ${model_version}`;
  if (spearman === null) return `${over} cannot yet be compared with the raters.`;
  const ranks = `${over} and the raters have a rank correlation (Spearman) of ${spearman.toFixed(2)}.`;
  return icc ? `${ranks} Their ICC is ${describeIcc(icc)}.` : ranks;
}

export function AgreementSection({ taskId }: { taskId: string }) {
  const agreement = api.useQuery("get", "/api/v1/tasks/{task_id}/agreement", {
    params: { path: { task_id: taskId } },
  });
  return (
    <Section title="Agreement" lead="1 is perfect agreement, and 0 is none.">
      <Loaded query={agreement}>
        {({ ratings, not_blind, pairs, model }) => (
          <>
            <Text size="sm">
              {formatCount(ratings, "rating")} on this rubric, of which {not_blind} not blind.
              {!pairs.length && " No session has been rated by two people yet."}
            </Text>
            {pairs.length > 0 && (
              <DataTable
                label="Agreement between raters"
                rows={pairs}
                rowKey={(_, place) => place}
                columns={[
                  {
                    title: "Raters",
                    cell: ({ raters }) => raters.map(({ name }) => name).join(" and "),
                  },
                  { title: "Sessions", cell: ({ sessions }) => sessions },
                  { title: "Agreement, ICC(2,1)", cell: ({ icc }) => describeIcc(icc) },
                  { title: "More lenient", cell: describeLeniency },
                ]}
              />
            )}
            <Text size="sm">
              {model
                ? describeModel(model)
                : "There are no scores from a skill model to compare with the ratings."}
            </Text>
          </>
        )}
      </Loaded>
    </Section>
  );
}
