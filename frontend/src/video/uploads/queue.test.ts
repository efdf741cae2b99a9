import { act, waitFor } from "@testing-library/react";
import { expect, test } from "vitest";

import { ProblemError } from "@/core/api/problems";
import { useAbout } from "@/core/shell/about";
import { fileOf } from "@/core/testing/data";
import { mount } from "@/core/testing/hooks";
import { bodiesSentTo, serve } from "@/core/testing/server";
import { fakeTransfers } from "@/core/testing/transfers";

import { useUploadQueue } from "./queue";

async function queueOf(...files: File[]) {
  serve({ "GET /about": () => ({ max_video_bytes: 100 }) });
  const { result } = mount(() => ({ ...useUploadQueue(), about: useAbout() }));
  await waitFor(() => expect(result.current.about).toBeDefined());
  act(() => result.current.add(files));
  return result;
}

test("a file chosen twice is listed once", async () => {
  const queue = await queueOf(fileOf("a.mp4"), fileOf("a.mp4"));
  act(() => queue.current.add([fileOf("a.mp4"), fileOf("a.mp4", 11)]));
  expect(queue.current.files.map(({ file }) => file.size)).toEqual([10, 11]);
});

test("a file over the limit holds the upload back until it is removed", async () => {
  const queue = await queueOf(fileOf("a.mp4"), fileOf("long.mp4", 101));
  expect(queue.current.ready).toBe(false);
  act(() => queue.current.remove(queue.current.files[1]!.key));
  expect(queue.current.ready).toBe(true);
});

test("one failure does not hold the others back, and trying again sends only that file", async () => {
  const attach = "POST /sessions/s/videos/from-upload";
  serve({ [attach]: () => ({}) });
  fakeTransfers().mockRejectedValueOnce(ProblemError.unreachable());
  const queue = await queueOf(fileOf("a.mp4"), fileOf("b.mp4"));
  const send = () => act(() => queue.current.sendAll("s", new AbortController().signal));

  expect(await send()).toBe(false);
  expect(queue.current.files.map(({ state }) => state)).toEqual(["failed", "attached"]);
  expect(await send()).toBe(true);
  expect(bodiesSentTo(attach)).toMatchObject([{ upload_id: "b.mp4" }, { upload_id: "a.mp4" }]);
});

test("one answer serves the waiting files that have the same columns", async () => {
  serve({
    async "POST /devices/match"(_, request) {
      const { name } = (await request.formData()).get("file") as File;
      return { preview: { header: [name[0]], questions: [{ required: true }] } };
    },
    "POST /devices/preview": () => ({ header: ["a"], questions: [] }),
  });
  const queue = await queueOf(fileOf("a1.csv"), fileOf("a2.csv"), fileOf("b1.csv"));
  await waitFor(() => expect(queue.current.previews.every(({ data }) => data)).toBe(true));
  expect(queue.current).toMatchObject({ hasQuestions: true, ready: false });

  act(() => queue.current.chooseDevice(queue.current.files[0]!.key, "glove"));
  expect(queue.current.files.map(({ deviceId }) => deviceId)).toEqual(["glove", "glove", null]);
});
