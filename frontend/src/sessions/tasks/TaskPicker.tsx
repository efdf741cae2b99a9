import { Button, NativeSelect, Paper } from "@mantine/core";
import { IconChecklist } from "@tabler/icons-react";
import { Fragment, type ReactNode } from "react";

import type { TaskOutput } from "@/core/api/schema";
import { EmptyState } from "@/core/ui/EmptyState";
import { Loaded } from "@/core/ui/Loaded";
import { namedOptions } from "@/core/ui/options";
import { useFilters } from "@/core/ui/urlParams";

import { useTasks } from "./queries";
import { openTaskForm } from "./TaskForm";

/** For a page that is about one task at a time. The choice is kept in the address. */
export function TaskPicker({ children }: { children: (task: TaskOutput) => ReactNode }) {
  const [filters, setFilters] = useFilters<"task">();
  return (
    <Loaded query={useTasks()}>
      {(tasks) => {
        const task = tasks.find(({ id }) => id === filters.task) ?? tasks[0];
        if (!task) return <NoTasks />;
        return (
          <>
            <NativeSelect
              label="Task"
              maw={360}
              data={namedOptions(tasks)}
              value={task.id}
              onChange={(event) => setFilters({ task: event.target.value })}
            />
            <Fragment key={task.id}>{children(task)}</Fragment>
          </>
        );
      }}
    </Loaded>
  );
}

export function NoTasks() {
  return (
    <Paper withBorder>
      <EmptyState
        icon={IconChecklist}
        title="No tasks yet"
        action={
          <Button variant="light" onClick={() => openTaskForm()}>
            Add the first task
          </Button>
        }
      >
        A task is one exercise, such as a simple interrupted suture. Sessions are compared only
        within a task.
      </EmptyState>
    </Paper>
  );
}
