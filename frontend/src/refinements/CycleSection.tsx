import { Badge, Button, List, SimpleGrid } from "@mantine/core";

import type { CycleOutcome, CycleOutput, RefinementOutput } from "@/api/schema";
import { chosenDetector, useActivation } from "@/detectors/activation";
import { JobStatus } from "@/jobs/JobStatus";
import { formatCount } from "@/ui/format";
import { Section } from "@/ui/Section";
import { Stat } from "@/ui/Stat";

import { Stages } from "./Stages";
import { formatAgreement } from "./words";

interface Props {
  cycle: CycleOutput;
  refinement: RefinementOutput;
}

export function CycleSection({ cycle, refinement }: Props) {
  return (
    <Section
      title={`Cycle ${cycle.number}`}
      actions={<Choice cycle={cycle} refinement={refinement} />}
    >
      <Stages cycle={cycle} />
      <JobStatus job={cycle.job} stoppable />
      {cycle.outcome && <Outcome outcome={cycle.outcome} />}
    </Section>
  );
}

function Choice({ cycle: { detector }, refinement: { camera, recommended } }: Props) {
  const activate = useActivation(camera);
  if (!detector) return null;
  if (camera.detector.id === detector.id) return <Badge size="lg">In use</Badge>;
  if (chosenDetector(camera).id === detector.id)
    return (
      <Badge size="lg" color="blue">
        Being activated
      </Badge>
    );
  const caution =
    recommended?.id === detector.id
      ? ""
      : "This cycle is not recommended, and may find hands less well.";
  return (
    <Button size="xs" variant="default" onClick={() => activate(detector, caution)}>
      Use this cycle
    </Button>
  );
}

function Outcome({ outcome }: { outcome: CycleOutcome }) {
  const {
    before,
    after,
    boxes_dropped_by_spatial_filter: misplaced,
    boxes_dropped_by_tracking_filter: fleeting,
  } = outcome;
  const boxes = (count: number) => formatCount(count, "box", "boxes");
  const partial = outcome.frames_missing_a_hand
    ? `; ${formatCount(outcome.frames_missing_a_hand, "frame")} may lack a hand`
    : "";
  return (
    <>
      <SimpleGrid cols={{ base: 2, sm: 4 }}>
        <Stat
          label={`Labelled by the ${outcome.labelled_by}`}
          value={formatCount(outcome.frames_labelled, "frame")}
          note={boxes(outcome.boxes_labelled)}
        />
        <Stat
          label="Filtered out"
          value={boxes(misplaced + fleeting)}
          note={`${misplaced} out of place, ${fleeting} seen too briefly`}
        />
        <Stat
          label="Learnt from"
          value={formatCount(outcome.frames_kept, "frame")}
          note={boxes(outcome.boxes_kept) + partial}
        />
        <Stat
          label="Agreement with the teacher"
          value={
            before && after
              ? `${formatAgreement(before.map50_95)} → ${formatAgreement(after.map50_95)}`
              : "Not checked"
          }
          note={
            after
              ? `mAP50-95 on ${formatCount(outcome.frames_checked, "held-out frame")}`
              : "No independent check"
          }
        />
      </SimpleGrid>
      {outcome.notes.length > 0 && (
        <List size="sm">
          {outcome.notes.map((note) => (
            <List.Item key={note}>{note}</List.Item>
          ))}
        </List>
      )}
    </>
  );
}
