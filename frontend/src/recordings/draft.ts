import { useState } from "react";

import type { RecordingAnalysisOutput, RepetitionOutput } from "@/api/schema";
import { same } from "@/ui/editing";
import { useUnsaved } from "@/ui/unsaved";

export type RepetitionDraft = ReturnType<typeof useRepetitionDraft>;

/** The repetitions on screen: the saved ones, or an educator's unsaved corrections. */
export function useRepetitionDraft(analysis: RecordingAnalysisOutput) {
  // The draft names the analysis that it began from, so the server can refuse a stale edit.
  const [edit, setEdit] = useState<{ analysis_id: string; repetitions: RepetitionOutput[] }>();
  const [selected, select] = useState(0);
  const repetitions = edit?.repetitions ?? analysis.repetitions;
  useUnsaved("repetitions", !same(repetitions, analysis.repetitions));
  return {
    repetitions,
    edit,
    selected: Math.max(Math.min(selected, repetitions.length - 1), 0),
    select,
    begin: () => setEdit({ analysis_id: analysis.id, repetitions }),
    change: (changed: RepetitionOutput[]) =>
      setEdit((before) => before && { ...before, repetitions: changed }),
    end: () => setEdit(undefined),
  };
}
