import { expect, test } from "vitest";

import { refusal, serve } from "@/core/testing/server";

import { http } from "./client";

test.each([
  ["the server's own refusal", () => refusal(403, "Ask an admin."), 403, "Ask an admin."],
  ["a proxy's page", () => new Response("<h1>Bad gateway</h1>", { status: 502 }), 502, "error 502"],
  [
    "a proxy's JSON",
    () => Response.json({ message: "No upstream" }, { status: 503 }),
    503,
    "error 503",
  ],
  [
    "a lost connection",
    () => Promise.reject(new TypeError("Failed to fetch")),
    0,
    "cannot be reached",
  ],
])("%s becomes a failure that can be shown", async (_, reply, status, words) => {
  serve({ "GET /me": reply });
  await expect(http.GET("/api/v1/me")).rejects.toMatchObject({
    status,
    detail: expect.stringContaining(words) as string,
  });
});
