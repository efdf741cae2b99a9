import { Fragment, type ReactNode } from "react";

import { api } from "@/core/api/client";
import type { TaskOutput } from "@/core/api/schema";
import { MissingPage } from "@/core/shell/errorPages";
import { Loaded } from "@/core/ui/Loaded";
import { useRouteId } from "@/core/ui/urlParams";

/** The task that the page's address names. */
export function RoutedTask({ children }: { children: (task: TaskOutput) => ReactNode }) {
  const query = api.useQuery("get", "/api/v1/tasks/{task_id}", {
    params: { path: { task_id: useRouteId() } },
  });
  if (query.isLoadingError && [404, 422].includes(query.error.status)) return <MissingPage />;
  return (
    <Loaded query={query}>{(task) => <Fragment key={task.id}>{children(task)}</Fragment>}</Loaded>
  );
}
