import { expect, test } from "vitest";

import type { SkillReport, VideoReport } from "@/core/api/schema";
import { partial } from "@/core/testing/data";
import { mount } from "@/core/testing/hooks";

import { usePreviousFigures } from "./previousFigures";

const reportOf = (tracking: string | null, state: VideoReport["jobs"][0]["state"]) =>
  partial<SkillReport>({
    videos: [
      {
        id: "v",
        tracking: tracking ? { id: tracking } : null,
        jobs: [{ kind: "track_video", state }],
      },
    ],
  });

test.each([
  ["the new ones arrive", reportOf("new", "done"), "new"],
  ["measuring fails", reportOf(null, "failed"), undefined],
])("a corrected video keeps its figures until %s", (_, last, expected) => {
  const { result, rerender } = mount(usePreviousFigures, reportOf("old", "done"));
  const shown = [reportOf(null, "queued"), reportOf(null, "running"), last].map((report) => {
    rerender(report);
    return result.current.videos[0]?.tracking?.id;
  });
  expect(shown).toEqual(["old", "old", expected]);
});
