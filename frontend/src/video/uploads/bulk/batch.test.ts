import { act, waitFor } from "@testing-library/react";
import { expect, test } from "vitest";

import { ProblemError } from "@/core/api/problems";
import { useAbout } from "@/core/shell/about";
import { fileOf } from "@/core/testing/data";
import { mount } from "@/core/testing/hooks";
import { bodiesSentTo, requests, serve } from "@/core/testing/server";
import { fakeTransfers } from "@/core/testing/transfers";

import { isSendable, sessionKey, useBatch } from "./batch";

const SETTINGS = {
  taskId: "t",
  kind: "test",
  day: "2024-05-01",
  cameraId: "",
  deviceId: "",
} as const;

/** A name is "SUBJECT [DAY] anything", and the server knows everyone but "nobody". */
function match(name: string) {
  const [id, day] = name.split(" ");
  return {
    subject: id === "nobody" ? null : { id },
    candidates: [],
    performed_on: day?.startsWith("2024") ? day : null,
    kind: name.endsWith(".csv") ? "recording" : "video",
  };
}

async function batchOf(...files: (string | File)[]) {
  serve({
    "GET /about": () => ({ max_video_bytes: 1_000, max_recording_bytes: 100 }),
    "POST /file-matches": ({ names }: { names: string[] }) => names.map(match),
    "POST /sessions": () => ({ id: "s" }),
    "POST /sessions/s/videos/from-upload": () => ({}),
  });
  const { result } = mount(() => ({ ...useBatch(SETTINGS), about: useAbout() }));
  await waitFor(() => expect(result.current.about).toBeDefined());
  act(() =>
    result.current.add(files.map((each) => (typeof each === "string" ? fileOf(each) : each))),
  );
  await waitFor(() => expect(result.current.files.at(-1)?.state).toBe("chosen"));
  return result;
}

test("files of one subject and day share a session, unless one is a separate attempt", async () => {
  fakeTransfers();
  const batch = await batchOf(
    "ada a.mp4",
    "ada 2024-05-01 b.mp4",
    "ada c.mp4",
    "ada 2024-05-02 d.mp4",
    "ben e.mp4",
    "nobody f.mp4",
  );
  act(() => batch.current.change(2, { separate: true }));
  const announced = batch.current.files
    .filter(isSendable)
    .map((each) => sessionKey(each, SETTINGS.day));
  await act(() => batch.current.sending.mutateAsync());

  const asked = requests.filter(({ route }) => route === "POST /sessions");
  expect(asked).toHaveLength(5);
  expect(new Set(asked.map(({ headers }) => headers.get("idempotency-key"))).size).toBe(4);
  expect(new Set(announced).size).toBe(4);
  expect(batch.current.files.at(-1)?.state).toBe("chosen");
});

test("three files go at a time, and a pause leaves the rest to be sent later", async () => {
  const transfers = fakeTransfers().mockImplementation(
    (_, signal) =>
      new Promise((_, reject) =>
        signal.addEventListener("abort", () => reject(new ProblemError(0, "Paused."))),
      ),
  );
  const batch = await batchOf(...[1, 2, 3, 4, 5].map((number) => `ada ${number}.mp4`));
  act(() => batch.current.sending.mutate());
  await waitFor(() => expect(transfers).toHaveBeenCalledTimes(3));
  act(() => batch.current.pause());

  const states = () => batch.current.files.map(({ state }) => state);
  await waitFor(() => expect(states()).toEqual(["failed", "failed", "failed", "chosen", "chosen"]));
  expect(batch.current.files.every(isSendable)).toBe(true);
  expect(bodiesSentTo("POST /sessions")).toEqual([]);
});

test("the limit is that of the kind which the server names", async () => {
  const batch = await batchOf(fileOf("ada a.mpg", 500), fileOf("ada b.csv", 500));
  expect(batch.current.files.map(isSendable)).toEqual([true, false]);
});

test("files of one name in two folders are both kept, and a folder dropped again adds nothing", async () => {
  const inFolders = () =>
    ["ada /a.mp4", "ben /a.mp4"].map((path) => Object.assign(fileOf("a.mp4"), { path }));
  const batch = await batchOf(...inFolders());
  act(() => batch.current.add(inFolders()));
  expect(batch.current.files.map(({ subject }) => subject?.id)).toEqual(["ada", "ben"]);
});
