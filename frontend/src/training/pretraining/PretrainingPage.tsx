import { Page } from "@/core/ui/Page";

import { ComparisonsSection } from "./ComparisonsSection";
import { PretrainingsSection } from "./PretrainingsSection";

export default function PretrainingPage() {
  return (
    <Page
      title="Pre-training"
      lead="Teach a new detector from labelled datasets, and set it beside the others. Most labs need only a refinement, which is quicker and needs no labels."
    >
      <PretrainingsSection />
      <ComparisonsSection />
    </Page>
  );
}
