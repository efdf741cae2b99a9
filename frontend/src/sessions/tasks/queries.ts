import { api, WHOLE_LIST } from "@/core/api/client";

export function useTasks() {
  return api.useQuery("get", "/api/v1/tasks", WHOLE_LIST, { select: (list) => list.items });
}

export function useGuide(task_id: string) {
  return api.useQuery("get", "/api/v1/tasks/{task_id}/guide", { params: { path: { task_id } } })
    .data;
}

export function useTask(task_id: string) {
  return api.useQuery("get", "/api/v1/tasks/{task_id}", { params: { path: { task_id } } }).data;
}
