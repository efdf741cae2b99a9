import { type Series, SERIES } from "@/charts/series";
import { capitalise } from "@/ui/format";

/** The paper averages each repetition over this many overlapping windows. */
export const WINDOWS = 39;
export const WINDOW_LABEL = "Window of the repetition";

const BY_LEVEL: Record<string, Series> = {
  novice: SERIES.orange,
  intermediate: SERIES.violet,
  expert: SERIES.teal,
};

export function levelStyle(level: string | null) {
  return {
    label: capitalise(level ?? "level not known"),
    series: BY_LEVEL[level ?? ""] ?? SERIES.grey,
  };
}
