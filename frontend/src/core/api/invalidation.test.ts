import { act, waitFor } from "@testing-library/react";
import { expect, test } from "vitest";

import { mount } from "@/core/testing/hooks";
import { bodiesSentTo, delayed, refusal, serve } from "@/core/testing/server";

import { IN_FORM, invalidator, queryClient } from "./cache";
import { api, http } from "./client";
import { type Change, changeOfJob, changeOfRequest, EVERYTHING, touches } from "./invalidation";
import { JOBS, SHOWS, TOPICS, TOUCHES } from "./topics";

const ofSession = (session_id: string) => ({ params: { path: { session_id } } });
const key = (path: string, init?: object) => ["get", `/api/v1${path}`, init];
const PAGES = {
  me: key("/me"),
  report: key("/sessions/{session_id}/report", ofSession("own")),
  alignment: key("/sessions/{session_id}/alignment", ofSession("own")),
  tracks: key("/videos/{video_id}/tracks"),
  sessions: key("/sessions"),
  dashboard: key("/dashboard"),
  models: key("/skill-models"),
  videos: key("/videos"),
  review: key("/cameras/{camera_id}/review-frames"),
  datasets: key("/datasets"),
  audit: key("/audit-events"),
};
const staleAfter = (change: Change) =>
  Object.entries(PAGES).flatMap(([name, each]) => (touches(change, each) ? name : []));
const request = (method: string, path: string, session?: string) =>
  changeOfRequest(method, `/api/v1${path}`, session ? ofSession(session).params : {});

test("a comment touches its own session's report, and no tracks", () => {
  const comment = (session: string) => request("POST", "/sessions/{session_id}/comments", session);
  expect(staleAfter(comment("own"))).toEqual(["report", "audit"]);
  expect(staleAfter(comment("other"))).toEqual(["audit"]);
});

test("a consent reaches models, reports, videos and frames under review", () => {
  const stale = staleAfter(request("POST", "/subjects/consent"));
  expect(stale).toEqual(expect.arrayContaining(["models", "report", "videos", "review"]));
  expect(stale).not.toContain("datasets");
});

test("an erasure touches everything", () => {
  expect(staleAfter(request("POST", "/subjects/{subject_id}/erase"))).toEqual(Object.keys(PAGES));
});

test("reading, previewing and matching touch nothing", () => {
  expect(staleAfter(request("GET", "/subjects"))).toEqual([]);
  expect(staleAfter(request("POST", "/devices/preview"))).toEqual([]);
  expect(staleAfter(request("POST", "/file-matches"))).toEqual([]);
});

test("another session's job reaches this report only with its result, which may move the experts' range", () => {
  const job = { kind: "track_video", session_id: "other" } as const;
  expect(staleAfter(changeOfJob({ ...job, state: "running" }))).not.toContain("report");
  const stale = staleAfter(changeOfJob({ ...job, state: "done" }));
  expect(stale).toEqual(expect.arrayContaining(["report", "sessions", "dashboard"]));
  expect(stale).not.toContain("alignment");
});

test("a session's own job shows in its report as soon as it starts", () => {
  const change = changeOfJob({ kind: "copy_video", session_id: "own", state: "running" });
  expect(staleAfter(change)).toContain("report");
  expect(staleAfter(change)).not.toContain("dashboard");
});

test("a dataset's job leaves the term's pages alone", () => {
  const change = changeOfJob({ kind: "build_dataset", session_id: null, state: "done" });
  expect(staleAfter(change)).toEqual(["datasets"]);
});

test("what is not in the tables is refetched", () => {
  expect(touches({ topics: ["tokens"] }, ["some key"])).toBe(true);
  expect(changeOfJob({ kind: "newer" as never, session_id: null, state: "done" })).toBe(EVERYTHING);
});

test("every topic is shown by a route, and touched by more than an erasure", () => {
  const results = Object.values(JOBS).flatMap(({ state, result }) => [state, result]);
  const narrow = [...Object.values(TOUCHES), ...results].filter(
    (each) => each.length < TOPICS.length,
  );
  expect(new Set(Object.values(SHOWS).flat())).toEqual(new Set(TOPICS));
  expect(new Set(narrow.flat())).toEqual(new Set(TOPICS));
});

function mountTokens() {
  return mount(() => ({
    tokens: api.useQuery("get", "/api/v1/tokens").data,
    tasks: api.useQuery("get", "/api/v1/tasks").data,
    add: api.useMutation("post", "/api/v1/tokens", IN_FORM),
  })).result;
}

test("a reply that was on its way before a change is not the last word", async () => {
  const early = delayed<object>();
  serve({ "GET /tokens": () => early.reply, "GET /tasks": () => ({}), "POST /tokens": () => ({}) });
  const page = mountTokens();
  await waitFor(() => expect(bodiesSentTo("GET /tokens")).toHaveLength(1));

  serve({ "GET /tokens": () => ({ total: 1 }) });
  await http.POST("/api/v1/tokens", { body: { name: "new" } });
  const flushed = invalidator.flush();
  early.give({ total: 0 });
  await act(() => flushed);

  await waitFor(() => expect(page.current.tokens).toEqual({ total: 1 }));
  expect(bodiesSentTo("GET /tasks")).toHaveLength(1);
});

test("a mutation ends only once its outcome is in the cache, and a refused one refetches nothing", async () => {
  let total = 0;
  serve({
    "GET /tokens": () => ({ total }),
    "GET /tasks": () => ({}),
    "POST /tokens": () => ({ id: ++total }),
  });
  const page = mountTokens();
  await waitFor(() => expect(page.current.tokens).toEqual({ total: 0 }));
  const add = () => page.current.add.mutateAsync({ body: { name: "new" } });

  await act(async () => {
    await add();
    expect(queryClient.getQueryData(["get", "/api/v1/tokens"])).toEqual({ total: 1 });
  });

  serve({ "POST /tokens": () => refusal(409, "That name is taken.") });
  await act(() => expect(add()).rejects.toThrow("That name is taken."));
  await invalidator.flush();
  expect(bodiesSentTo("GET /tokens")).toHaveLength(2);
});
