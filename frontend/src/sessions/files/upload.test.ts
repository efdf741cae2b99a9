import { expect, test, vi } from "vitest";

import type { About } from "@/core/api/schema";
import { fileOf, partial } from "@/core/testing/data";
import { bodiesSentTo, refusal, serve } from "@/core/testing/server";
import { fakeTransfers } from "@/core/testing/transfers";

import { failureOf, kindOf, sizeError, uploadToSession } from "./upload";

const ATTACH = "POST /sessions/s/recordings/from-upload";

function uploading() {
  const [file, sessionId] = [fileOf("a.csv"), vi.fn(() => Promise.resolve("s"))];
  const route = { sessionId, signal: new AbortController().signal, onProgress() {} };
  const upload = () => uploadToSession({ file, kind: "recording" }, route).catch(failureOf);
  return { upload, sessionId, transfers: fakeTransfers() };
}

test.each([
  ["CLIP.MTS", "video"],
  ["clip.asf", "video"],
  ["a.mp4.csv", "recording"],
  ["glove", "recording"],
])("%s is a %s", (name, kind) => expect(kindOf(fileOf(name))).toBe(kind));

test("each kind of file has its own limit, which it may reach", () => {
  const about = partial<About>({ max_video_bytes: 8_000, max_recording_bytes: 2_000 });
  expect(sizeError({ file: fileOf("a", 8_000), kind: "video" }, about)).toBeUndefined();
  expect(sizeError({ file: fileOf("a", 2_001), kind: "recording" }, about)).toContain("2 kB");
});

test("after a lost reply, the same upload is attached without being sent again", async () => {
  const { upload, transfers } = uploading();
  serve({ [ATTACH]: () => Promise.reject(new TypeError()) });
  expect(await upload()).toContain("cannot be reached");
  serve({ [ATTACH]: () => ({ id: "r" }) });
  expect(await upload()).toEqual({ id: "r" });
  expect(transfers).toHaveBeenCalledOnce();
  expect(bodiesSentTo(ATTACH)).toEqual([{ upload_id: "a.csv" }, { upload_id: "a.csv" }]);
});

test("an upload that the server no longer has is sent again", async () => {
  const { upload, transfers } = uploading();
  serve({ [ATTACH]: () => refusal(404, "There is no such upload.") });
  await upload();
  await upload();
  expect(transfers).toHaveBeenCalledTimes(2);
});

test("a file that cannot be sent leaves no empty session", async () => {
  const { upload, transfers, sessionId } = uploading();
  transfers.mockRejectedValue(new DOMException("Gone from the disk"));
  expect(await upload()).toBe("The file could not be read.");
  expect(sessionId).not.toHaveBeenCalled();
});
