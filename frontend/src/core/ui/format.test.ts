import { expect, test } from "vitest";

import { formatBytes, formatClock, formatCount, formatDay, formatNumber } from "./format";

test.each([
  [0, "0:00.0"],
  [9.44, "0:09.4"],
  [59.96, "1:00.0"],
  [754.5, "12:34.5"],
  [-2.5, "-0:02.5"],
  [-0.01, "0:00.0"],
])("%s seconds read %s", (seconds, text) => expect(formatClock(seconds)).toBe(text));

test.each([
  [0, "0 bytes"],
  [999, "999 bytes"],
  [1_500, "1.5 kB"],
  [999_999, "1 MB"],
  [8e9, "8 GB"],
  [2e12, "2 TB"],
])("%s bytes read %s", (bytes, text) => expect(formatBytes(bytes)).toBe(text));

test.each([
  [12_345, "12,300"],
  [0.012345, "0.0123"],
  [-0, "0"],
])("%s has three digits in %s", (value, text) => expect(formatNumber(value)).toBe(text));

test("only one of a thing is singular", () => {
  const counts = [0, 1, 1_200].map((count) => formatCount(count, "stitch", "stitches"));
  expect(counts).toEqual(["0 stitches", "1 stitch", "1,200 stitches"]);
});

test("a date stays its own day west of Greenwich", () => {
  expect(new Date(0).getTimezoneOffset()).toBeGreaterThan(0);
  expect(formatDay("2024-03-01")).toBe(
    new Date(2024, 2, 1, 12).toLocaleDateString(undefined, { dateStyle: "medium" }),
  );
});
