import { expect, test } from "vitest";

import type {
  ChannelOutput as Channel,
  DeviceColumnOutput as Column,
  QualityFinding,
} from "@/core/api/schema";
import { partial } from "@/core/testing/data";

import { countSensors, faultySensors, withIgnored, withPlace } from "./sensors";

const CHANNELS = partial<Channel[]>([
  { name: "x", sensor: "Tracker", kind: "position" },
  { name: "y", sensor: "Tracker", kind: "position" },
  { name: "flex", sensor: null, kind: "bend", finger: "index" },
]);
const COLUMNS = partial<Column[]>([
  { role: "time", channel: null },
  ...CHANNELS.map((channel) => ({ role: "channel" as const, channel })),
]);

test("ignoring a sensor takes all its axes, whatever the case, and can be undone", () => {
  const ignored = withIgnored(COLUMNS, ["tracker"]);
  expect(ignored.map(({ role }) => role)).toEqual(["time", "ignored", "ignored", "channel"]);
  expect([COLUMNS, ignored].map(countSensors)).toEqual([2, 1]);
  expect(withIgnored(ignored, ["Tracker"], false)).toEqual(COLUMNS);
});

test("a tracker is on a finger or at a place, and a bend sensor keeps its finger", () => {
  const onWrist = withPlace(withPlace(COLUMNS, "Tracker", "thumb"), "Tracker", "wrist");
  expect(onWrist[1]?.channel).toMatchObject({ finger: null, place: "wrist" });
  expect(withPlace(COLUMNS, null, "wrist")).toEqual(COLUMNS);
});

test.each([
  [["x"], []],
  [["x", "y"], ["Tracker"]],
  [["flex"], ["flex"]],
  [["x", "y", "flex"], []],
])("with %j dead, ignoring %j would help", (dead, faulty) => {
  const findings = dead.map((channel) => partial<QualityFinding>({ kind: "dead", channel }));
  expect(faultySensors({ channels: CHANNELS, findings })).toEqual(faulty);
});
