import { Page } from "@/core/ui/Page";
import { CheckpointsSection } from "@/training/checkpoints/CheckpointsSection";
import { RefinementsSection } from "@/training/refinements/RefinementsSection";

import { CamerasSection } from "./CamerasSection";

export default function DetectorsPage() {
  return (
    <Page
      title="Detectors"
      lead="A detector finds the hands in a video. Refining it on your own videos teaches it your gloves, light and camera, with no labelling by you."
    >
      <CamerasSection />
      <RefinementsSection />
      <CheckpointsSection />
    </Page>
  );
}
