import { Anchor, Button } from "@mantine/core";
import { IconPhoto } from "@tabler/icons-react";
import { useState } from "react";
import { Link } from "react-router";

import { api } from "@/core/api/client";
import type { DatasetOutput } from "@/core/api/schema";
import { StateBadge } from "@/core/jobs/StateBadge";
import { type Column, DataTable } from "@/core/ui/DataTable";
import { EmptyState } from "@/core/ui/EmptyState";
import { Page } from "@/core/ui/Page";
import { Paged, pageQuery, STEADY } from "@/core/ui/paging";
import { Section } from "@/core/ui/Section";

import { openImportForm } from "./ImportForm";
import { openSyntheticForm } from "./SyntheticForm";

const COLUMNS: Column<DatasetOutput>[] = [
  {
    title: "Dataset",
    cell: ({ id, name }) => (
      <Anchor component={Link} to={`/datasets/${id}`} size="sm" fw={600}>
        {name}
      </Anchor>
    ),
  },
  { title: "Pictures", cell: ({ summary }) => summary?.pictures.toLocaleString("en") ?? "–" },
  { title: "Boxes", cell: ({ summary }) => summary?.boxes.toLocaleString("en") ?? "–" },
  { title: "Scenes", cell: ({ summary }) => summary?.scenes.toLocaleString("en") ?? "–" },
  { title: "Status", cell: ({ job }) => <StateBadge state={job.state} /> },
];

export default function DatasetsPage() {
  const [page, setPage] = useState(1);
  const query = { params: { query: pageQuery(page) } };
  const datasets = api.useQuery("get", "/api/v1/datasets", query, STEADY);
  return (
    <Page
      title="Datasets"
      lead="Pictures in which the hands are already marked. Put artificial gloves on them, pre-train a detector on them, or compare detectors with them."
      actions={
        <>
          <Button variant="default" onClick={openSyntheticForm}>
            Draw synthetic hands
          </Button>
          <Button onClick={openImportForm}>Import a dataset</Button>
        </>
      }
    >
      <Section title="All datasets">
        <Paged
          query={datasets}
          onPage={setPage}
          empty={
            <EmptyState icon={IconPhoto} title="No datasets yet">
              Import a public one such as EgoHands, or draw synthetic hands. Refining a detector on
              your own videos needs neither.
            </EmptyState>
          }
        >
          {(items) => (
            <DataTable label="Datasets" rows={items} rowKey={({ id }) => id} columns={COLUMNS} />
          )}
        </Paged>
      </Section>
    </Page>
  );
}
