import { Button } from "@mantine/core";

import { api } from "@/core/api/client";
import type { CameraOutput, DriftingMeasure } from "@/core/api/schema";
import { formatPercent } from "@/core/ui/format";
import { Notice } from "@/core/ui/Notice";
import { openRefinementForm } from "@/training/refinements/RefinementForm";

function describe(what: string, measure: DriftingMeasure | null) {
  if (!measure) return "";
  return `${what} fell from ${formatPercent(measure.earlier)} to ${formatPercent(measure.recent)}.`;
}

export function DriftNotice({ camera }: { camera: CameraOutput }) {
  const { data } = api.useQuery("get", "/api/v1/cameras/{camera_id}/drift", {
    params: { path: { camera_id: camera.id } },
  });
  if (!data?.drift) return null;
  const start = () => openRefinementForm({ camera_id: camera.id, video_ids: data.video_ids });
  return (
    <Notice
      tone="warning"
      title="Hands are found less well in the newest videos"
      actions={
        <Button size="xs" onClick={start}>
          Refine on these videos
        </Button>
      }
    >
      {describe("The share of frames in which a hand is followed", data.drift.coverage)}{" "}
      {describe("The detector's confidence", data.drift.confidence)} If the light, the gloves or the
      camera have changed, a refinement should help.
    </Notice>
  );
}
