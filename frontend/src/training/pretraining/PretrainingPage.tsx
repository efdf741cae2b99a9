import { Button } from "@mantine/core";
import { Link } from "react-router";

import { Page } from "@/core/ui/Page";

import { ComparisonsSection } from "./ComparisonsSection";
import { PretrainingsSection } from "./PretrainingsSection";

export default function PretrainingPage() {
  return (
    <Page
      title="Pre-training"
      back={{ to: "/detectors", label: "Detectors" }}
      lead="Teach a new detector from labelled datasets, and set it beside the others. Most labs need only a refinement, which is quicker and needs no labels."
      actions={
        <Button component={Link} to="/datasets" variant="default">
          Datasets
        </Button>
      }
    >
      <PretrainingsSection />
      <ComparisonsSection />
    </Page>
  );
}
