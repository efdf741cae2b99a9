import { api } from "@/core/api/client";
import type { CameraOutput, Named } from "@/core/api/schema";
import { confirm } from "@/core/ui/dialogs";

/** The detector that a camera has, or is switching to. */
export function chosenDetector(camera: CameraOutput) {
  return camera.next_detector ?? camera.detector;
}

export function useActivation(camera: CameraOutput) {
  const activate = api.useMutation("put", "/api/v1/cameras/{camera_id}/detector");
  return (detector: Named, caution = "") =>
    confirm(
      {
        title: `Activate this detector for ${camera.name}?`,
        consequence: `${caution} The camera's videos are tracked again with “${detector.name}”, and their metrics may change. Reports switch together when that is done. You can roll back at any time.`,
        action: "Activate",
      },
      () =>
        activate.mutate({
          params: { path: { camera_id: camera.id } },
          body: { detector_id: detector.id },
        }),
    );
}
