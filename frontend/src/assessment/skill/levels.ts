import { type Series, SERIES } from "@/core/charts/series";
import { capitalise, formatPercent } from "@/core/ui/format";

/** The paper averages each attempt or repetition over this many overlapping windows. */
export const WINDOWS = 39;
export const WINDOW_LABEL = `Window, from the start (1) to the end (${WINDOWS})`;
export const WHOLES = { attempt: "the attempt", repetition: "a repetition" };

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

/** Windows overlap by half, so 39 of them span 40 steps. */
export const formatPhase = (window: number) => formatPercent(window / (WINDOWS + 1));
export const phaseLabel = (covers: keyof typeof WHOLES) => `Way through ${WHOLES[covers]}`;
