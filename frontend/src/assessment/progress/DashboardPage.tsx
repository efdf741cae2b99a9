import { Anchor, Box, Button, Group, Paper, SimpleGrid, Stack, Text } from "@mantine/core";
import { IconLayoutDashboard } from "@tabler/icons-react";
import { Link } from "react-router";

import { api } from "@/core/api/client";
import type { DashboardRow, Standing } from "@/core/api/schema";
import { DataTable } from "@/core/ui/DataTable";
import { DownloadButton } from "@/core/ui/DownloadButton";
import { EmptyState } from "@/core/ui/EmptyState";
import { Loaded } from "@/core/ui/Loaded";
import { Notice } from "@/core/ui/Notice";
import { Page } from "@/core/ui/Page";
import { STEADY } from "@/core/ui/paging";
import { useFilters } from "@/core/ui/urlParams";
import { CohortSelect } from "@/people/subjects/CohortSelect";
import { subjectLabel } from "@/people/subjects/labels";
import { useTasks } from "@/sessions/tasks/queries";
import { TaskSelect } from "@/sessions/tasks/TaskSelect";

import { describeAttempts } from "./labels";
import { StatusBadge, STATUSES } from "./StatusBadge";

export default function DashboardPage() {
  const [{ cohort, task }, setFilters] = useFilters<"cohort" | "task">();
  const rows = api.useQuery(
    "get",
    "/api/v1/dashboard",
    { params: { query: { cohort, limit: 500 } } },
    STEADY,
  );
  return (
    <Page
      title="Dashboard"
      lead="Who is ready, improving, stalled or absent. Only tests count towards being ready."
      actions={
        <DownloadButton path="/exports/summaries.pdf" query={{ cohort }}>
          PDF for each resident
        </DownloadButton>
      }
    >
      <SimpleGrid cols={{ base: 1, xs: 2 }} maw={640} verticalSpacing="xs">
        <CohortSelect value={cohort} onChange={(chosen) => setFilters({ cohort: chosen })} />
        <TaskSelect
          none="All tasks"
          value={task ?? ""}
          onChange={(event) => setFilters({ task: event.target.value })}
        />
      </SimpleGrid>
      <Loaded query={rows}>
        {({ items, total }) =>
          total ? (
            <>
              {total > items.length && (
                <Notice>
                  The first {items.length} of {total} are shown. Choose a cohort to see the rest.
                </Notice>
              )}
              <Grid rows={items} />
            </>
          ) : (
            <Paper withBorder>
              <EmptyState
                icon={IconLayoutDashboard}
                title="No residents here yet"
                action={
                  <Button component={Link} to="/subjects/import" variant="light">
                    Import a roster
                  </Button>
                }
              >
                Everyone who is not an expert appears here, with their progress on each task.
              </EmptyState>
            </Paper>
          )
        }
      </Loaded>
    </Page>
  );
}

function Grid({ rows }: { rows: DashboardRow[] }) {
  const [filters, setFilters] = useFilters<"task" | "status">();
  const tasks = useTasks().data?.filter(({ id }) => !filters.task || id === filters.task) ?? [];
  const withStatus = (status: string) =>
    rows.filter(({ standings }) =>
      standings.some(
        (each) => each.status === status && tasks.some(({ id }) => id === each.task_id),
      ),
    );
  return (
    <>
      <Group gap="xs" role="group" aria-label="Show only residents with this status">
        {Object.entries(STATUSES).map(([status, { label, Icon }]) => {
          const chosen = filters.status === status;
          return (
            <Button
              key={status}
              size="xs"
              radius="xl"
              variant={chosen ? "filled" : "default"}
              aria-pressed={chosen}
              leftSection={<Icon size={15} aria-hidden />}
              onClick={() => setFilters({ status: chosen ? null : status })}
            >
              {label}: {withStatus(status).length}
            </Button>
          );
        })}
      </Group>
      <Paper withBorder p="xs" style={{ overflowX: "auto" }}>
        <DataTable
          label="Residents by task"
          rows={filters.status ? withStatus(filters.status) : rows}
          rowKey={({ subject }) => subject.id}
          columns={[
            {
              title: "Resident",
              cell: ({ subject, cohort }) => (
                <Box miw="9rem">
                  <Anchor component={Link} to={`/subjects/${subject.id}`} size="sm" fw={600}>
                    {subjectLabel(subject)}
                  </Anchor>
                  <Text size="xs" c="dimmed">
                    {cohort}
                  </Text>
                </Box>
              ),
            },
            ...tasks.map(({ id, name }) => ({
              title: name,
              cell: ({ standings }: DashboardRow) => (
                <Cell standing={standings.find(({ task_id }) => task_id === id)} />
              ),
            })),
          ]}
        />
      </Paper>
    </>
  );
}

function Cell({ standing }: { standing?: Standing }) {
  if (!standing) return null;
  return (
    <Stack gap={2} miw="8rem">
      <Group gap="2px 8px">
        <StatusBadge status={standing.status} />
        {standing.last_session_id && <Text size="xs">{describeAttempts(standing)}</Text>}
      </Group>
      <Text size="xs" c="dimmed">
        {standing.reason}
      </Text>
    </Stack>
  );
}
