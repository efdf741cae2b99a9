import { SegmentedControl } from "@mantine/core";
import { useState } from "react";

import { api, WHOLE_LIST } from "@/core/api/client";
import type { ReviewFrameOutput, ReviewSummary } from "@/core/api/schema";
import { formatCount } from "@/core/ui/format";
import { Loaded } from "@/core/ui/Loaded";
import { optionsOf } from "@/core/ui/options";
import { Page } from "@/core/ui/Page";
import { unlessUnsaved } from "@/core/ui/unsaved";
import { useRouteId } from "@/core/ui/urlParams";
import { useReviewSummary } from "@/training/refinements/queries";
import { useCameras } from "@/video/cameras/queries";

import { ReviewQueue } from "./ReviewQueue";

type State = ReviewFrameOutput["state"];

const STATES: Record<State, string> = {
  waiting: "Waiting",
  corrected: "Corrected",
  skipped: "Skipped",
};

function describe({ for_training, for_validation, needed_for_validation }: ReviewSummary) {
  const lacking = needed_for_validation - for_validation;
  const check =
    lacking > 0
      ? `With ${lacking} more to check with, refinements are scored against your boxes.`
      : "New refinements are scored against your boxes.";
  return `${formatCount(for_training, "frame")} corrected to learn from, and ${for_validation} to check with. ${check}`;
}

export default function ReviewPage() {
  const cameraId = useRouteId();
  const camera = useCameras().data?.find(({ id }) => id === cameraId);
  const summary = useReviewSummary(cameraId).data;
  const [state, setState] = useState<State>("waiting");
  const frames = api.useQuery(
    "get",
    "/api/v1/cameras/{camera_id}/review-frames",
    { params: { path: { camera_id: cameraId }, query: { ...WHOLE_LIST.params.query, state } } },
    { gcTime: 0 },
  );
  return (
    <Page
      title={`Review frames${camera ? ` of ${camera.name}` : ""}`}
      back={{ to: "/detectors", label: "Detectors" }}
      lead={summary && describe(summary)}
      actions={
        <SegmentedControl
          aria-label="Frames to show"
          data={optionsOf(STATES)}
          value={state}
          onChange={(chosen) => unlessUnsaved(() => setState(chosen as State), ["boxes"])}
        />
      }
    >
      <Loaded query={frames}>
        {({ items }) => <ReviewQueue key={state} cameraId={cameraId} frames={items} />}
      </Loaded>
    </Page>
  );
}
