import { Button } from "@mantine/core";

import type { RefinementOutput } from "@/api/schema";
import { chosenDetector, useActivation } from "@/detectors/activation";
import { isLive } from "@/jobs/states";
import { Notice } from "@/ui/Notice";

export function Recommendation({ refinement }: { refinement: RefinementOutput }) {
  const { camera, base_detector, best_cycle, recommended, cycles } = refinement;
  const activate = useActivation(camera);

  if (isLive(refinement)) {
    return (
      <Notice>
        You can leave this page: the refinement goes on, even after a restart. Nothing changes until
        you activate a result.
      </Notice>
    );
  }
  if (!cycles.some(({ outcome }) => outcome)) return null;
  if (best_cycle === null) {
    return (
      <Notice tone="warning" title="No result is recommended">
        There was no independent check of these cycles, so nothing shows whether they are better or
        worse than “{base_detector.name}”. You can still choose one below, and compare the reports
        afterwards.
      </Notice>
    );
  }
  if (!recommended) {
    return (
      <Notice title="No result is recommended">
        No cycle agreed with the teacher clearly more than “{base_detector.name}”, which it started
        from.
      </Notice>
    );
  }
  const chosen = chosenDetector(camera).id === recommended.id;
  return (
    <Notice
      tone="good"
      title={`Cycle ${best_cycle} is recommended`}
      actions={
        !chosen && (
          <Button size="xs" onClick={() => activate(recommended)}>
            Activate cycle {best_cycle}
          </Button>
        )
      }
    >
      On frames that it did not learn from, it agrees with the teacher more than “
      {base_detector.name}” does.{chosen && " You have activated it."}
    </Notice>
  );
}
