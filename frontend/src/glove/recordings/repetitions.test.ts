import { expect, test } from "vitest";

import type { RepetitionOutput as Repetition } from "@/core/api/schema";
import { seeded } from "@/core/testing/data";

import {
  addFrom,
  indexAt,
  mergeWithNext,
  moveEdge,
  split,
  toggleExcluded,
  typicalRepetition,
} from "./repetitions";

const from = (start_s: number, end_s: number, excluded = false) => ({ start_s, end_s, excluded });
const THREE = [from(1, 3), from(5, 8), from(10, 19)];

test("a rest belongs to no repetition", () => {
  expect([0, 1, 4, 6, 19].map((time) => indexAt(THREE, time))).toEqual([-1, 0, -1, 1, 2]);
});

test("the typical repetition is the median of those that count", () => {
  expect(typicalRepetition(THREE)).toEqual(from(5, 8));
  expect(typicalRepetition(toggleExcluded(toggleExcluded(THREE, 1), 2))).toEqual(from(1, 3));
  expect(typicalRepetition([from(1, 3, true)])).toBeUndefined();
});

test.each([
  ["start_s", 4.004, from(4, 8)],
  ["start_s", 0, from(3, 8)],
  ["start_s", 9, from(7.9, 8)],
  ["end_s", 50, from(5, 10)],
] as const)("moving %s to %s stops at a neighbour or at the other edge", (edge, time, expected) => {
  expect(moveEdge(THREE, 1, edge, time, 20)[1]).toEqual(expected);
});

test("a split is at the cursor if that is inside, and otherwise in the middle", () => {
  expect(split([from(1, 3)], 0, 1.5)).toEqual([from(1, 1.5), from(1.5, 3)]);
  expect(split([from(1, 3)], 0, 9)).toEqual([from(1, 2), from(2, 3)]);
});

test("a merged repetition counts if either half did", () => {
  expect(mergeWithNext([from(1, 3, true), from(5, 8)], 0)).toEqual([from(1, 8)]);
});

test("a new repetition takes the next rest, for the typical length at most", () => {
  expect(addFrom(THREE, 2, 30)).toEqual({
    index: 1,
    repetitions: THREE.toSpliced(1, 0, from(3, 5)),
  });
  expect(addFrom(THREE, 20, 30)?.repetitions[3]).toEqual(from(20, 23));
  expect(addFrom(THREE, 12, 19)).toBeNull();
  expect(addFrom([], 4, 30)?.repetitions).toEqual([from(4, 30)]);
});

test("any run of edits leaves repetitions in order, apart, and inside the recording", () => {
  const [random, duration] = [seeded(7), 20.004];
  let all: Repetition[] = THREE;
  for (let round = 0; round < 1_000; round++) {
    const [index, time] = [Math.floor(random() * all.length), random() * 24 - 2];
    const edits = [
      () => moveEdge(all, index, "start_s", time, duration),
      () => moveEdge(all, index, "end_s", time, duration),
      () => split(all, index, time),
      () => addFrom(all, time, duration)?.repetitions ?? all,
      () => (index + 1 < all.length ? mergeWithNext(all, index) : all),
      () => (index + 1 < all.length ? mergeWithNext(all, index) : all),
    ];
    all = edits[Math.floor(random() * edits.length)]!();
    const edges = [0, ...all.flatMap(({ start_s, end_s }) => [start_s, end_s]), duration];
    expect(edges).toEqual(edges.toSorted((a, b) => a - b));
    expect(all.every(({ start_s, end_s }) => start_s < end_s)).toBe(true);
  }
});
