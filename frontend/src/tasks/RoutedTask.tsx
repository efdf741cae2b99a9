import { Fragment, type ReactNode } from "react";

import { api } from "@/api/client";
import type { TaskOutput } from "@/api/schema";
import { MissingPage } from "@/shell/errorPages";
import { useRouteId } from "@/ui/address";
import { Loaded } from "@/ui/Loaded";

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
