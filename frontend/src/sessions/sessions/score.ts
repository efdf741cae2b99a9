import type { ModelCard } from "@/core/api/schema";

/** A session's score: out of 100 where a model predicts levels, else on the raters' scale. */
export function formatScore(value: number, target: ModelCard["target"]) {
  return target === "level" ? String(Math.round(value * 100)) : value.toFixed(1);
}
