import { Button, Group, Paper, Stack, Text, Title } from "@mantine/core";
import { useState } from "react";

import { api } from "@/core/api/client";
import type { ComparisonOutput, Named } from "@/core/api/schema";
import { JobStatus } from "@/core/jobs/JobStatus";
import { type Column, DataTable } from "@/core/ui/DataTable";
import { formatMoment } from "@/core/ui/format";
import { Paged, pageQuery, STEADY } from "@/core/ui/paging";
import { RowButton } from "@/core/ui/RowButton";
import { Section } from "@/core/ui/Section";

import { openComparisonForm } from "./ComparisonForm";
import { Score } from "./Score";

export function ComparisonsSection() {
  const [page, setPage] = useState(1);
  const query = { params: { query: pageQuery(page) } };
  return (
    <Section
      title="Comparisons"
      lead="Any detectors side by side. A result is fair only on pictures that the detector has never learnt from."
      actions={
        <Button variant="default" onClick={openComparisonForm}>
          Compare detectors
        </Button>
      }
    >
      <Paged query={api.useQuery("get", "/api/v1/comparisons", query, STEADY)} onPage={setPage}>
        {(items) => items.map((each) => <Card key={each.id} comparison={each} />)}
      </Paged>
    </Section>
  );
}

function Card({ comparison }: { comparison: ComparisonOutput }) {
  const { id, created_at, detectors, datasets, scores, job } = comparison;
  const remove = api.useMutation("delete", "/api/v1/comparisons/{comparison_id}");
  const title = `Comparison of ${formatMoment(created_at)}`;
  const columns: Column<Named>[] = datasets.map(({ name, held_out_only }, place) => ({
    title: `${name} (${held_out_only ? "held-out scenes" : "all pictures"})`,
    cell: (_, row) => {
      const cell = scores?.[row]?.[place];
      return cell ? <Score score={cell.score} /> : "–";
    },
  }));
  return (
    <Paper withBorder p="sm" role="group" aria-label={title}>
      <Stack gap="xs">
        <Group justify="space-between" wrap="nowrap">
          <Title order={3}>{title}</Title>
          <RowButton
            of={title}
            flex="none"
            onClick={() => remove.mutate({ params: { path: { comparison_id: id } } })}
          >
            Delete
          </RowButton>
        </Group>
        <JobStatus job={job} stoppable />
        <DataTable
          label={title}
          rows={detectors}
          rowKey={(_, at) => at}
          columns={[
            {
              title: "Detector",
              cell: ({ name }) => (
                <Text size="sm" fw={600}>
                  {name}
                </Text>
              ),
            },
            ...columns,
          ]}
        />
      </Stack>
    </Paper>
  );
}
