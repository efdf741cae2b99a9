import { api } from "@/core/api/client";

export function useSkillModels(task_id: string) {
  return api.useQuery(
    "get",
    "/api/v1/skill-models",
    { params: { query: { task_id, limit: 500 } } },
    { select: (list) => list.items },
  );
}
