import { Button } from "@mantine/core";

import type { RefinementOutput } from "@/core/api/schema";
import { isLive } from "@/core/jobs/states";
import { Notice } from "@/core/ui/Notice";
import { chosenDetector, useActivation } from "@/video/detectors/activation";
import { RollBackButton } from "@/video/detectors/RollBackButton";

import { describeTimeLeft, referenceOf } from "./labels";

const NOTHING = "No result is recommended";

export function Recommendation({ refinement }: { refinement: RefinementOutput }) {
  const { camera, base_detector, best_cycle, recommended, cycles } = refinement;
  const activate = useActivation(camera);
  const { better } = referenceOf(refinement);

  if (isLive(refinement)) {
    return (
      <Notice title={describeTimeLeft(refinement)}>
        {refinement.pausing
          ? "It pauses when this cycle is done, so that no work is lost."
          : "You can leave this page: the refinement goes on, even after a restart."}{" "}
        Nothing changes until you activate a result.
      </Notice>
    );
  }
  if (!cycles.some(({ outcome }) => outcome)) return null;
  if (best_cycle === null) {
    return (
      <Notice tone="warning" title={NOTHING}>
        There was no independent check of these cycles, so nothing shows whether they are better or
        worse than “{base_detector.name}”.{" "}
        {refinement.finds_hands
          ? "Review this camera's frames, and the next refinement is checked against them."
          : "Download one below, and score it on pictures that you have labelled."}
      </Notice>
    );
  }
  if (!recommended) {
    return (
      <Notice title={NOTHING}>
        {best_cycle
          ? `Cycle ${best_cycle} beat “${base_detector.name}”, but was not compared with “${chosenDetector(camera).name}”, which this camera has now.`
          : `No cycle clearly ${better} than “${base_detector.name}”, which it started from.`}
      </Notice>
    );
  }
  const chosen = chosenDetector(camera).id === recommended.id;
  return (
    <Notice
      tone="good"
      title={`Cycle ${best_cycle} is recommended`}
      actions={
        chosen ? (
          <RollBackButton camera={camera} />
        ) : (
          <Button size="xs" onClick={() => activate(recommended)}>
            Activate cycle {best_cycle}
          </Button>
        )
      }
    >
      On frames that it did not learn from, it {better} than “{base_detector.name}” does.
      {refinement.stops_early &&
        refinement.state === "done" &&
        cycles.length < refinement.planned_cycles &&
        " The refinement stopped when it no longer improved."}
      {chosen && " You have activated it."}
    </Notice>
  );
}
