import { act, waitFor } from "@testing-library/react";
import { expect, test } from "vitest";

import type { SkillReport } from "@/core/api/schema";
import { across } from "@/core/replay/sync";
import { partial } from "@/core/testing/data";
import { mount } from "@/core/testing/hooks";
import { serve } from "@/core/testing/server";

import { useActiveVideo } from "./activeVideo";

test("files meet at the same real moment, whatever their offsets and speeds", async () => {
  const files = [
    { file_id: "slow", offset_s: 2 },
    { file_id: "glove", offset_s: -3 },
    { file_id: "unaligned", offset_s: null },
  ];
  serve({ "GET /sessions/s/alignment": () => ({ reference_id: "front", files }) });
  const report = partial<SkillReport>({
    session: { id: "s" },
    recordings: [],
    videos: [
      { id: "slow", playable: true, corrections: { speed_factor: 0.25 } },
      { id: "front", playable: true, counts: true, corrections: { speed_factor: 1 } },
    ],
  });
  const active = mount(() => useActiveVideo(report)).result;
  await waitFor(() => expect(active.current.alignment).toBeDefined());
  expect(active.current.video?.id).toBe("front");
  expect(active.current.linkTo("unaligned")).toBeUndefined();

  // 10 s into the front video, the slow camera has filmed for 8 s and the glove has run for 13.
  active.current.clock.seek(10);
  act(() => void active.current.choose("slow"));
  expect(active.current.clock.time).toBe(32);
  expect(across(active.current.linkTo("glove")!, 32)).toBe(13);
});
