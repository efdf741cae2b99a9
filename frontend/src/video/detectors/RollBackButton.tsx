import { Button } from "@mantine/core";

import { api } from "@/core/api/client";
import type { CameraOutput } from "@/core/api/schema";

/** It asks no question, since pressing it again undoes it. */
export function RollBackButton({ camera }: { camera: CameraOutput }) {
  const rollBack = api.useMutation("post", "/api/v1/cameras/{camera_id}/rollback");
  if (!camera.rollback_detector) return null;
  return (
    <Button
      size="xs"
      variant="default"
      h="auto"
      mih={30}
      styles={{ label: { whiteSpace: "normal" } }}
      loading={rollBack.isPending}
      onClick={() => rollBack.mutate({ params: { path: { camera_id: camera.id } } })}
    >
      Roll back to “{camera.rollback_detector.name}”
    </Button>
  );
}
