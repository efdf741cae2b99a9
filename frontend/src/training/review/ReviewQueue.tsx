import { Button } from "@mantine/core";
import { IconChecks } from "@tabler/icons-react";
import { useState } from "react";

import type { Box } from "@/core/frames/boxes";
import { EmptyState } from "@/core/ui/EmptyState";
import { Section } from "@/core/ui/Section";
import { openRefinementForm } from "@/training/refinements/RefinementForm";

import { FrameReview } from "./FrameReview";

const USES = {
  training: "The detector will learn from this frame.",
  validation: "This frame will check detectors, and none will learn from it.",
};

interface Props {
  cameraId: string;
  frames: { id: string; use: keyof typeof USES; boxes: number[][] }[];
}

export function ReviewQueue({ cameraId, frames }: Props) {
  // The server's list shrinks with each frame saved, and this one must not, for going back.
  const [queue, setQueue] = useState(frames);
  const [place, setPlace] = useState(0);
  const frame = queue[place];

  if (!frame) {
    const refine = () => openRefinementForm({ camera_id: cameraId });
    return (
      <EmptyState
        icon={IconChecks}
        title={place ? "All frames are reviewed" : "No frames here"}
        action={<Button onClick={refine}>Start a refinement</Button>}
      >
        A refinement uses the frames corrected before it starts, and picks new ones to review.
      </EmptyState>
    );
  }
  return (
    <Section
      title={`Frame ${place + 1} of ${queue.length}`}
      lead={`Box every hand from wrist to fingertips, without the instrument. ${USES[frame.use]}`}
    >
      <FrameReview
        key={frame.id}
        frameId={frame.id}
        suggested={frame.boxes as Box[]}
        onBack={place ? () => setPlace(place - 1) : undefined}
        onDone={(boxes) => {
          setQueue(queue.map((each) => (each === frame ? { ...each, boxes } : each)));
          setPlace(place + 1);
        }}
      />
    </Section>
  );
}
