import { Button } from "@mantine/core";
import { Link } from "react-router";

import { Page } from "@/core/ui/Page";
import { CheckpointsSection } from "@/training/checkpoints/CheckpointsSection";
import { RefinementsSection } from "@/training/refinements/RefinementsSection";

import { CamerasSection } from "./CamerasSection";

export default function DetectorsPage() {
  return (
    <Page
      title="Detectors"
      lead="A detector finds the hands in a video. Refining it on your own videos teaches it your gloves, light and camera, with no labelling by you."
      actions={
        <>
          <Button component={Link} to="/datasets" variant="default">
            Datasets
          </Button>
          <Button component={Link} to="/pre-training" variant="default">
            Pre-train and compare
          </Button>
        </>
      }
    >
      <CamerasSection />
      <RefinementsSection />
      <CheckpointsSection />
    </Page>
  );
}
