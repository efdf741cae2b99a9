import { expect, test } from "vitest";

import type { CommentOutput } from "@/core/api/schema";
import { VideoClock } from "@/core/replay/videoClock";
import { partial } from "@/core/testing/data";

import { commentMarks, goToMark, taskMarks } from "./marks";

test("a comment on another camera shows at this one's time, if the offset is known", () => {
  const comments = partial<CommentOutput[]>([
    { video_id: "side", time_s: 12, text: "Wrist" },
    { video_id: "side", time_s: 0, text: "Start" },
    { video_id: "unaligned", time_s: 1 },
    { video_id: null, time_s: null },
  ]);
  const marks = commentMarks(comments, (id) =>
    id === "side" ? { shift: -4, rate: 2 } : undefined,
  );
  expect(marks).toMatchObject([
    { time: 8, label: "Wrist" },
    { time: 2, label: "Start" },
  ]);
});

test("a task may start at zero, and have no end", () => {
  const labels = taskMarks([0, undefined], [4, 9]).map(({ label }) => label);
  expect(labels).toEqual(["Task starts", "Stitch 1 ends", "Stitch 2 ends"]);
});

test.each([
  ["forward from a mark", 4, false, 1, 9],
  ["forward from the last", 30, false, 1, 30],
  ["back when paused", 9.2, false, -1, 9],
  ["back past one just played", 9.2, true, -1, 4],
  ["back from the first", 2, false, -1, 0],
] as const)("going %s", (_, time, playing, direction, expected) => {
  const clock = Object.assign(new VideoClock(), { time, playing });
  goToMark(clock, taskMarks([2, 20], [4, 9]), direction);
  expect(clock.time).toBe(expected);
});
