import { cleanup, configure } from "@testing-library/react";
import { afterEach, vi } from "vitest";

import { answer, resetServer } from "./server";

// Before the API's client is loaded, since that keeps the `fetch` that it finds.
vi.stubGlobal("fetch", answer);
vi.stubGlobal("IS_REACT_ACT_ENVIRONMENT", true);
const { queryClient } = await import("@/core/api/cache");

// A wait ends as soon as its condition holds, so patience costs a quiet machine nothing.
configure({ asyncUtilTimeout: 30_000 });

afterEach(() => {
  cleanup();
  queryClient.clear();
  resetServer();
  vi.useRealTimers();
});
