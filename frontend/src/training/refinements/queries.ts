import { api } from "@/core/api/client";

export function useReviewSummary(cameraId: string) {
  return api.useQuery("get", "/api/v1/cameras/{camera_id}/review", {
    params: { path: { camera_id: cameraId } },
  });
}
