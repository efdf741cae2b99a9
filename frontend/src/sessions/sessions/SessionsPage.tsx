import { Button, Paper, SimpleGrid } from "@mantine/core";
import { IconActivity, IconUpload } from "@tabler/icons-react";
import { Link } from "react-router";

import { api } from "@/core/api/client";
import { useMe } from "@/core/auth/me";
import { useAbout } from "@/core/shell/about";
import { EmptyState } from "@/core/ui/EmptyState";
import { Page } from "@/core/ui/Page";
import { Paged, pageQuery, STEADY } from "@/core/ui/paging";
import { useFilters } from "@/core/ui/urlParams";
import { CohortSelect } from "@/people/subjects/CohortSelect";
import { SubjectSelect } from "@/people/subjects/SubjectSelect";
import { TaskSelect } from "@/sessions/tasks/TaskSelect";

import { DemoProgress } from "./DemoProgress";
import { FirstSteps } from "./FirstSteps";
import { SessionTable } from "./SessionTable";

export default function SessionsPage() {
  const { isStaff, subject_id } = useMe();
  const simulated = useAbout()?.simulated;
  const [{ subject, task, cohort, page }, setFilters] = useFilters<
    "subject" | "task" | "cohort" | "page"
  >();
  const query = { subject_id: subject, task_id: task, cohort, ...pageQuery(Number(page) || 1) };
  const sessions = api.useQuery("get", "/api/v1/sessions", { params: { query } }, STEADY);
  const filtered = Boolean(subject ?? task ?? cohort);
  const isNewLab =
    isStaff && !filtered && !sessions.isPlaceholderData && sessions.data?.total === 0;

  return (
    <Page
      title={isStaff ? "Sessions" : "My sessions"}
      lead="Each session is one person doing one task. Open it to read its report."
      actions={
        isStaff ? (
          <>
            <Button component={Link} to="/upload/many" variant="default">
              Upload many files
            </Button>
            <Button component={Link} to="/upload" leftSection={<IconUpload size={18} />}>
              Upload a session
            </Button>
          </>
        ) : (
          <Button component={Link} to={`/subjects/${subject_id}`}>
            See my progress and practise
          </Button>
        )
      }
    >
      {simulated && isStaff && <DemoProgress />}
      {isNewLab ? (
        !simulated && <FirstSteps />
      ) : (
        <>
          <SimpleGrid cols={{ base: 1, xs: 3 }} maw={860} verticalSpacing="xs">
            {isStaff && (
              <SubjectSelect
                placeholder="Everyone"
                clearable
                value={subject ?? null}
                onChange={(chosen) => setFilters({ subject: chosen?.id, page: null })}
              />
            )}
            {isStaff && (
              <CohortSelect
                value={cohort}
                onChange={(chosen) => setFilters({ cohort: chosen, page: null })}
              />
            )}
            <TaskSelect
              none="All tasks"
              value={task ?? ""}
              onChange={(event) => setFilters({ task: event.target.value, page: null })}
            />
          </SimpleGrid>
          <Paper withBorder p="xs">
            <Paged
              query={sessions}
              onPage={(next) => setFilters({ page: String(next) })}
              empty={
                <EmptyState icon={IconActivity} title="No sessions here yet">
                  A session appears here as soon as it is uploaded.
                </EmptyState>
              }
            >
              {(items) => <SessionTable sessions={items} />}
            </Paged>
          </Paper>
        </>
      )}
    </Page>
  );
}
