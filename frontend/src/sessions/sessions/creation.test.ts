import { expect, test, vi } from "vitest";

import { today } from "./creation";

test("today is the lab's day, while it is already tomorrow in Greenwich", () => {
  vi.setSystemTime(new Date(2024, 11, 31, 23, 30));
  expect(today()).toBe("2024-12-31");
});
