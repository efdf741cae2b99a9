import { api, WHOLE_LIST } from "@/core/api/client";

/** The newest first. */
export function useDetectors() {
  return api.useQuery("get", "/api/v1/detectors", WHOLE_LIST).data?.items ?? [];
}
