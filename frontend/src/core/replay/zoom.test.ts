import { act } from "@testing-library/react";
import { expect, test } from "vitest";

import { mount } from "@/core/testing/hooks";

import { ReplayClock } from "./clock";
import { useZoom } from "./zoom";

function zoomedAt(time: number, factor: number) {
  const clock = new ReplayClock(100);
  clock.seek(time);
  const zoom = mount(() => useZoom(clock)).result;
  act(() => zoom.current.by(factor));
  return { clock, zoom };
}

test.each([
  ["centres on the cursor", 50, 4, 37.5, 62.5],
  ["stays inside the start", 2, 4, 0, 25],
  ["stays inside the end", 99, 4, 75, 100],
  ["stops at one second", 50, 1_000, 49.5, 50.5],
  ["stops at the whole", 50, 0.5, 0, 100],
])("zooming %s", (_, time, factor, start_s, end_s) => {
  expect(zoomedAt(time, factor).zoom.current.span).toEqual({ start_s, end_s });
});

test("zooming out as far as in gives the whole again", () => {
  const { zoom } = zoomedAt(50, 3);
  act(() => zoom.current.by(1 / 3));
  expect(zoom.current.isWhole).toBe(true);
});

test("the page turns only when the cursor leaves it", () => {
  const { clock, zoom } = zoomedAt(50, 10);
  act(() => clock.seek(54));
  expect(zoom.current.span).toEqual({ start_s: 45, end_s: 55 });
  act(() => clock.seek(56));
  expect(zoom.current.span).toEqual({ start_s: 55, end_s: 65 });
});
