import { beforeEach, expect, test, vi } from "vitest";

import { mount } from "@/core/testing/hooks";

import { ReplayClock } from "./clock";
import { across, reversed, useSync } from "./sync";

beforeEach(() => void vi.useFakeTimers());

test("two seconds at half speed advance a replay by one", () => {
  const clock = new ReplayClock(10);
  clock.setSpeed(0.5);
  clock.play();
  vi.advanceTimersByTime(2_000);
  expect(clock.time).toBeCloseTo(1, 1);
});

test("a replay stops at its end, and playing again starts it over", () => {
  const clock = new ReplayClock(1);
  clock.play();
  vi.advanceTimersByTime(2_000);
  expect(clock).toMatchObject({ time: 1, playing: false });
  clock.play();
  expect(clock).toMatchObject({ time: 0, playing: true });
});

test("playing one stretch stops there, and only once", () => {
  const clock = new ReplayClock(10);
  clock.play(2);
  vi.advanceTimersByTime(3_000);
  expect(clock).toMatchObject({ time: 2, playing: false });
  clock.toggle();
  vi.advanceTimersByTime(3_000);
  expect(clock.time).toBeCloseTo(5, 1);
});

test("a link and its reverse undo each other", () => {
  const link = { shift: 3, rate: 4 };
  expect(across(link, 2)).toBe(11);
  expect(across(reversed(link), 11)).toBe(2);
});

test("of two clocks in step, the one last used leads, and the other waits outside its span", () => {
  const [video, glove] = [new ReplayClock(60), new ReplayClock(20)];
  mount(() => useSync(video, glove, { shift: -5, rate: 1 }));
  video.seek(12);
  expect(glove).toMatchObject({ time: 7, beyond: false });
  glove.seek(1);
  expect(video.time).toBe(6);

  video.seek(3);
  video.play();
  expect(glove).toMatchObject({ time: 0, beyond: true, playing: false });
  vi.advanceTimersByTime(4_000);
  expect(glove.playing).toBe(true);
  expect(glove.time).toBeCloseTo(2, 1);
});
