import { api } from "@/core/api/client";

export function useProgress(subject_id: string, task_id?: string) {
  return api.useQuery(
    "get",
    "/api/v1/subjects/{subject_id}/progress",
    { params: { path: { subject_id }, query: { task_id, limit: 500 } } },
    { select: (list) => list.items },
  );
}
