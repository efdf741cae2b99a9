import { Button, NativeSelect, Paper, SimpleGrid } from "@mantine/core";
import { IconActivity, IconUpload } from "@tabler/icons-react";
import { Link } from "react-router";

import { useMe } from "@/accounts/me";
import { api } from "@/api/client";
import { useAbout } from "@/shell/about";
import { SubjectSelect } from "@/subjects/SubjectSelect";
import { useTasks } from "@/tasks/queries";
import { useFilters } from "@/ui/address";
import { EmptyState } from "@/ui/EmptyState";
import { Loaded } from "@/ui/Loaded";
import { namedOptions } from "@/ui/options";
import { Page } from "@/ui/Page";
import { pageQuery, Pager, STEADY } from "@/ui/paging";

import { DemoProgress } from "./DemoProgress";
import { FirstSteps } from "./FirstSteps";
import { SessionTable } from "./SessionTable";

export default function SessionsPage() {
  const { isStaff } = useMe();
  const simulated = useAbout()?.simulated;
  const tasks = useTasks().data;
  const [{ subject, task, page }, setFilters] = useFilters<"subject" | "task" | "page">();
  const query = { subject_id: subject, task_id: task, ...pageQuery(Number(page) || 1) };
  const sessions = api.useQuery("get", "/api/v1/sessions", { params: { query } }, STEADY);
  const filtered = Boolean(subject ?? task);
  const isNewLab =
    isStaff && !filtered && !sessions.isPlaceholderData && sessions.data?.total === 0;

  return (
    <Page
      title={isStaff ? "Sessions" : "My sessions"}
      lead="Each session is one person doing one task. Open it to read its report."
      actions={
        isStaff && (
          <Button component={Link} to="/upload" leftSection={<IconUpload size={18} />}>
            Upload a session
          </Button>
        )
      }
    >
      {simulated && isStaff && <DemoProgress />}
      {isNewLab ? (
        !simulated && <FirstSteps />
      ) : (
        <>
          <SimpleGrid cols={{ base: 1, xs: 2 }} maw={640} verticalSpacing="xs">
            {isStaff && (
              <SubjectSelect
                placeholder="Everyone"
                clearable
                value={subject ?? null}
                onChange={(chosen) => setFilters({ subject: chosen?.id, page: null })}
              />
            )}
            <NativeSelect
              label="Task"
              data={[{ value: "", label: "All tasks" }, ...namedOptions(tasks)]}
              value={task ?? ""}
              onChange={(event) => setFilters({ task: event.target.value, page: null })}
            />
          </SimpleGrid>
          <Paper withBorder p="xs">
            <Loaded query={sessions}>
              {(list) =>
                list.total ? (
                  <>
                    <SessionTable sessions={list.items} />
                    <Pager list={list} onChange={(next) => setFilters({ page: String(next) })} />
                  </>
                ) : (
                  <EmptyState icon={IconActivity} title="No sessions here yet">
                    A session appears here as soon as an educator uploads it.
                  </EmptyState>
                )
              }
            </Loaded>
          </Paper>
        </>
      )}
    </Page>
  );
}
