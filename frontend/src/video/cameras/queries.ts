import { api, WHOLE_LIST } from "@/core/api/client";

const SWITCH_POLL_MS = 2_000;

export function useCameras() {
  return api.useQuery("get", "/api/v1/cameras", WHOLE_LIST, {
    select: (list) => list.items,
    // A switch ends a moment after its last job, and has no event of its own.
    refetchInterval: ({ state }) =>
      state.data?.items.some((camera) => camera.next_detector) ? SWITCH_POLL_MS : false,
  });
}
