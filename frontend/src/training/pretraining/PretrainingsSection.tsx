import { Anchor, Button, Paper, Stack, Text, Title } from "@mantine/core";
import { IconSchool } from "@tabler/icons-react";
import { useState } from "react";

import { api } from "@/core/api/client";
import type { DatasetScore, PretrainingOutput } from "@/core/api/schema";
import { JobStatus } from "@/core/jobs/JobStatus";
import { type Column, DataTable } from "@/core/ui/DataTable";
import { EmptyState } from "@/core/ui/EmptyState";
import { formatCount, formatMoment } from "@/core/ui/format";
import { Paged, pageQuery, STEADY } from "@/core/ui/paging";
import { Section } from "@/core/ui/Section";

import { openPretrainingForm } from "./PretrainingForm";
import { Score } from "./Score";

const COLUMNS: Column<DatasetScore>[] = [
  { title: "Held-out scenes of", cell: ({ dataset }) => dataset },
  { title: "Pictures", cell: ({ pictures }) => pictures.toLocaleString("en") },
  { title: "Result", cell: ({ score }) => <Score score={score} /> },
];

export function PretrainingsSection() {
  const [page, setPage] = useState(1);
  const query = { params: { query: pageQuery(page) } };
  return (
    <Section
      title="Pre-trained detectors"
      actions={<Button onClick={openPretrainingForm}>Pre-train a detector</Button>}
    >
      <Paged
        query={api.useQuery("get", "/api/v1/pretrainings", query, STEADY)}
        onPage={setPage}
        empty={
          <EmptyState icon={IconSchool} title="Nothing has been pre-trained yet">
            Add a dataset first. Without a graphics card, pre-training can take hours.
          </EmptyState>
        }
      >
        {(items) => items.map((each) => <Card key={each.id} pretraining={each} />)}
      </Paged>
    </Section>
  );
}

function Card({ pretraining }: { pretraining: PretrainingOutput }) {
  const { name, created_at, base_detector, datasets, detector, report, job } = pretraining;
  const sources = datasets.map((each) =>
    each.weight === 1 ? each.name : `${each.name} (×${each.weight})`,
  );
  return (
    <Paper withBorder p="sm" role="group" aria-label={name}>
      <Stack gap="xs">
        <Title order={3}>{name}</Title>
        <Text size="sm" c="dimmed">
          From {base_detector?.name ?? "nothing"}, on {sources.join("; ")} ·{" "}
          {formatMoment(created_at)}
        </Text>
        <JobStatus job={job} stoppable />
        {report && detector && (
          <>
            {report.held_out.length > 0 && (
              <DataTable
                label={`Results of ${name}`}
                rows={report.held_out}
                rowKey={(_, at) => at}
                columns={COLUMNS}
              />
            )}
            <Text size="sm">
              It was shown {formatCount(report.pictures_shown, "picture")}, and finds:{" "}
              {report.classes.join(", ")}.{" "}
              {report.held_out.length === 0 && "No boxes were held out, so it is untested. "}
              {base_detector &&
                "Results are too good if the starting detector had seen these scenes. "}
              <Anchor
                href={`/api/v1/detectors/${detector.id}/weights`}
                download
                underline="always"
                inherit
              >
                Download its weights
              </Anchor>
            </Text>
          </>
        )}
      </Stack>
    </Paper>
  );
}
