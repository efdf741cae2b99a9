import { act, waitFor } from "@testing-library/react";
import { expect, test } from "vitest";

import type { VideoReport } from "@/core/api/schema";
import { VideoClock } from "@/core/replay/videoClock";
import { partial } from "@/core/testing/data";
import { mount } from "@/core/testing/hooks";
import { bodiesSentTo, delayed, refusal, serve } from "@/core/testing/server";

import { useCorrections } from "./corrections";

const SAVE = "PUT /videos/v/corrections";

function correcting() {
  const corrections = { start_s: 2, end_s: 20, stitches_s: [10] };
  const [clock, video] = [new VideoClock(), partial<VideoReport>({ id: "v", corrections })];
  const saving = delayed<object>();
  serve({ [SAVE]: () => saving.reply });
  const tools = mount(() => useCorrections(video, clock)).result;
  function at(time: number, action: "startHere" | "endHere" | "toggleStitch") {
    clock.seek(time);
    act(() => tools.current[action]());
  }
  return { tools, at, saving };
}

test.each([
  [5, "startHere", { start_s: 5, end_s: 20 }],
  [25, "startHere", { start_s: 25, end_s: null }],
  [15.00049, "endHere", { start_s: 2, end_s: 15 }],
  [1, "endHere", { start_s: null, end_s: 1 }],
  [4, "toggleStitch", { stitches_s: [4, 10] }],
  [10.2, "toggleStitch", { stitches_s: [] }],
] as const)("at %s s, %s shows %j at once", (time, action, expected) => {
  const { tools, at } = correcting();
  at(time, action);
  expect(tools.current.current).toMatchObject(expected);
});

test("a correction made during a save builds on it, and is sent after it", async () => {
  const { at, saving } = correcting();
  at(4, "toggleStitch");
  at(15, "toggleStitch");
  await waitFor(() => expect(bodiesSentTo(SAVE)).toHaveLength(1));
  saving.give({});
  await waitFor(() =>
    expect(bodiesSentTo(SAVE)).toMatchObject([
      { stitches_s: [4, 10] },
      { stitches_s: [4, 10, 15] },
    ]),
  );
});

test("a refused correction is taken off the screen, with its reason", async () => {
  const { tools, at, saving } = correcting();
  saving.give(refusal(422, "The video is shorter."));
  at(99, "endHere");
  await waitFor(() => expect(tools.current.error?.detail).toBe("The video is shorter."));
  expect(tools.current.current.end_s).toBe(20);
});
