import { sum } from "d3-array";

import type { RatingOutput } from "@/core/api/schema";

export function describeTotal({ score, rubric }: RatingOutput) {
  return `${score} of ${sum(rubric.content.items, ({ anchors }) => anchors.length)}`;
}
