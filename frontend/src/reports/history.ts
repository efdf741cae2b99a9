import { createContext } from "react";

import type { TaskProgress } from "@/api/schema";

const MOST_SHOWN = 3;

/** The subject's figures for a metric just before this session, measured alike, oldest first. */
export const EarlierFigures = createContext<(measureKey: string) => number[]>(() => []);

export function figuresBefore(sessionId: string, progress?: TaskProgress) {
  return (measureKey: string) => {
    const points = progress?.curves.find(({ measure }) => measure.key === measureKey)?.points ?? [];
    const place = Math.max(
      points.findIndex(({ session_id }) => session_id === sessionId),
      0,
    );
    return points
      .slice(0, place)
      .slice(-MOST_SHOWN)
      .map(({ value }) => value);
  };
}
