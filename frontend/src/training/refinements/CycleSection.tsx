import { Badge, Button, List, SimpleGrid } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";

import type { CycleOutcome, CycleOutput, RefinementOutput } from "@/core/api/schema";
import { JobStatus } from "@/core/jobs/JobStatus";
import { formatCount } from "@/core/ui/format";
import { Section } from "@/core/ui/Section";
import { Stat } from "@/core/ui/Stat";
import { chosenDetector, useActivation } from "@/video/detectors/activation";

import { FilterExamples } from "./FilterExamples";
import { formatScore, REFERENCES } from "./labels";
import { Stages } from "./Stages";

interface Props {
  cycle: CycleOutput;
  refinement: RefinementOutput;
}

export function CycleSection({ cycle, refinement }: Props) {
  const [showing, { toggle }] = useDisclosure();
  return (
    <Section
      title={`Cycle ${cycle.number}`}
      actions={<Choice cycle={cycle} refinement={refinement} />}
    >
      <Stages cycle={cycle} />
      <JobStatus job={cycle.job} />
      {cycle.outcome && (
        <>
          <Outcome outcome={cycle.outcome} />
          <Button
            size="xs"
            variant="default"
            w="fit-content"
            aria-expanded={showing}
            onClick={toggle}
          >
            {showing ? "Hide" : "Show"} pictures of why
          </Button>
          {showing && <FilterExamples cycle={cycle} />}
        </>
      )}
    </Section>
  );
}

function Choice({ cycle: { detector }, refinement: { camera, recommended, finds_hands } }: Props) {
  const activate = useActivation(camera);
  if (!detector) return null;
  if (!finds_hands)
    return (
      <Button
        component="a"
        href={`/api/v1/detectors/${detector.id}/weights`}
        size="xs"
        variant="default"
      >
        Download weights
      </Button>
    );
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
  /** Leaves out what there is none of. */
  const listed = (counts: Record<string, number>) =>
    Object.entries(counts)
      .flatMap(([what, count]) => (count ? `; ${count} ${what}` : []))
      .join("");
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
          note={`${misplaced} out of place, ${fleeting} seen too briefly${listed({ "added in gaps": outcome.boxes_added_in_gaps, "frames left with no box": outcome.frames_without_boxes })}`}
        />
        <Stat
          label="Learnt from"
          value={formatCount(outcome.frames_kept, "frame")}
          note={
            boxes(outcome.boxes_kept) +
            listed({
              "frames may lack one": outcome.frames_missing_a_hand,
              "on which teacher and detector disagreed": outcome.frames_disputed,
              "more corrected by people": outcome.frames_corrected,
            })
          }
        />
        <Stat
          label={outcome.checked_against ? REFERENCES[outcome.checked_against].title : "Score"}
          value={
            before && after
              ? `${formatScore(before.map50_95)} → ${formatScore(after.map50_95)}`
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
