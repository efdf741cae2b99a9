import { expect, test } from "vitest";

import type { TrackWindow } from "@/core/api/schema";
import { VideoClock } from "@/core/replay/videoClock";
import { partial } from "@/core/testing/data";

import { frameAt, stepFrame } from "./tracks";

const UNEVEN = partial<TrackWindow>({ time_s: [1, 1.1, 1.5] });

test.each([
  [0.5, -1],
  [1.0995, 1],
  [1.49, 1],
  [1.9, 2],
  [2.1, -1],
])("at %s s the frame on screen is %s", (time, frame) => expect(frameAt(UNEVEN, time)).toBe(frame));

test("stepping visits each frame of an uneven video, and pauses it", () => {
  const clock = Object.assign(new VideoClock(), { time: 1, playing: true });
  const visited = ([1, 1, -1, -1] as const).map((direction) => {
    stepFrame(clock, direction, UNEVEN);
    return frameAt(UNEVEN, clock.time);
  });
  expect(visited).toEqual([1, 2, 1, 0]);
  expect(clock.playing).toBe(false);
});
