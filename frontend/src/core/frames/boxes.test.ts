import { expect, test } from "vitest";

import { seeded } from "@/core/testing/data";

import { between, type Box, moved, nudged, type Point } from "./boxes";

const near = (box: Box) => box.map((each): unknown => expect.closeTo(each, 9));

test("a box can be dragged out from any corner", () => {
  expect(between([0.6, 0.2], [0.1, 0.5])).toEqual([0.1, 0.2, 0.6, 0.5]);
});

test("a click in the corner gives a box that can be picked again", () => {
  expect(between([1, 1], [1, 1])).toEqual(near([0.98, 0.98, 1, 1]));
});

test("an arrow moves a box by a hundredth, and resizes it with Shift", () => {
  const box: Box = [0.1, 0.1, 0.3, 0.3];
  expect(nudged(box, [1, 0], { shiftKey: false })).toEqual(near([0.11, 0.1, 0.31, 0.3]));
  expect(nudged(box, [0, -1], { shiftKey: true })).toEqual(near([0.1, 0.1, 0.3, 0.29]));
});

test("however a box is drawn and moved, it keeps its size and stays in the picture", () => {
  const random = seeded(1);
  const anywhere = (): Point => [random() * 3 - 1, random() * 3 - 1];
  const size = ([x1, y1, x2, y2]: Box): Box => [0, 0, x2 - x1, y2 - y1];
  for (let round = 0; round < 200; round++) {
    const drawn = between(anywhere(), anywhere());
    const after = moved(drawn, anywhere());
    expect(after.every((each) => each >= 0 && each <= 1)).toBe(true);
    expect(size(after)).toEqual(near(size(drawn)));
  }
});
