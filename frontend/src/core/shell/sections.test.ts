import { expect, test } from "vitest";

import { isCurrent } from "./sections";

test.each([
  ["/upload", "/upload/many", true],
  ["/upload", "/uploads", false],
  ["/", "/", true],
  ["/", "/upload", false],
  ["/detectors", "/cameras/7/review", true],
])("the entry %s is current at %s: %s", (to, pathname, current) => {
  expect(isCurrent({ to, also: ["/cameras"] }, pathname)).toBe(current);
});
