import { Anchor, Button } from "@mantine/core";
import { IconScan } from "@tabler/icons-react";
import { useState } from "react";
import { Link } from "react-router";

import { api } from "@/core/api/client";
import type { RefinementOutput } from "@/core/api/schema";
import { StateBadge } from "@/core/jobs/StateBadge";
import { type Column, DataTable } from "@/core/ui/DataTable";
import { EmptyState } from "@/core/ui/EmptyState";
import { formatMoment } from "@/core/ui/format";
import { Paged, pageQuery, STEADY } from "@/core/ui/paging";
import { Section } from "@/core/ui/Section";
import { TeacherBackbone } from "@/video/detectors/TeacherBackbone";

import { describeProgress, RECIPES } from "./labels";
import { openRefinementForm } from "./RefinementForm";

const COLUMNS: Column<RefinementOutput>[] = [
  {
    title: "Refinement",
    cell: ({ id, camera, created_at }) => (
      <Anchor component={Link} to={`/refinements/${id}`} size="sm">
        <b>{camera.name}</b> · {formatMoment(created_at)}
      </Anchor>
    ),
  },
  { title: "Recipe", cell: ({ recipe }) => RECIPES[recipe] },
  { title: "Cycles done", cell: describeProgress },
  { title: "Status", cell: ({ state }) => <StateBadge state={state} /> },
  {
    title: "Recommended",
    cell: ({ recommended, best_cycle }) => (recommended ? `Cycle ${best_cycle}` : "Nothing"),
  },
];

export function RefinementsSection() {
  const [page, setPage] = useState(1);
  const refinements = api.useQuery(
    "get",
    "/api/v1/refinements",
    { params: { query: pageQuery(page) } },
    STEADY,
  );
  return (
    <Section
      title="Refinements"
      actions={<Button onClick={() => openRefinementForm()}>Start a refinement</Button>}
    >
      <Paged
        query={refinements}
        onPage={setPage}
        empty={
          <EmptyState icon={IconScan} title="No refinements yet">
            Start one when reports show a low coverage of the hands. Nothing changes until you
            activate its result.
          </EmptyState>
        }
      >
        {(items) => (
          <DataTable label="Refinements" rows={items} rowKey={({ id }) => id} columns={COLUMNS} />
        )}
      </Paged>
      <TeacherBackbone />
    </Section>
  );
}
