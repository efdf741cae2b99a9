import { useState } from "react";

import type { RecordingAnalysisOutput, RepetitionOutput, Trim } from "@/core/api/schema";
import { same } from "@/core/ui/editing";
import { useUnsaved } from "@/core/ui/unsaved";

export type RepetitionDraft = ReturnType<typeof useRepetitionDraft>;

interface Edit {
  /** The analysis that the draft began from, so that the server can refuse a stale edit. */
  analysis_id: string;
  repetitions: RepetitionOutput[];
  trim: Trim | null;
}

/**
 * The marks on screen: the saved ones, or an educator's unsaved corrections.
 *
 * `whole` is what the figures cover of a recording that is measured in one go. Its marks are
 * stitches, unless its task has repetitions that were not found.
 */
export function useRepetitionDraft(
  analysis: RecordingAnalysisOutput,
  { whole, inStitches }: { whole: Trim | null; inStitches: boolean },
) {
  const [edit, setEdit] = useState<Edit>();
  const [selected, select] = useState(0);
  const { repetitions, trim } = edit ?? analysis;
  useUnsaved("repetitions", !same([repetitions, trim], [analysis.repetitions, analysis.trim]));
  const update = (changes: Partial<Edit>) => setEdit((now) => now && { ...now, ...changes });
  return {
    repetitions,
    trim,
    whole: whole && (trim ?? whole),
    words: inStitches
      ? { one: "stitch", many: "stitches" }
      : { one: "repetition", many: "repetitions" },
    edit,
    selected: Math.max(Math.min(selected, repetitions.length - 1), 0),
    select,
    begin: () => setEdit({ analysis_id: analysis.id, repetitions, trim }),
    change: (changed: RepetitionOutput[]) => update({ repetitions: changed }),
    changeTrim: (changed: Trim | null) => update({ trim: changed }),
    end: () => setEdit(undefined),
  };
}
