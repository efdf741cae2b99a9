import { useState } from "react";

import { http } from "@/core/api/client";
import type { SessionInput } from "@/core/api/schema";

export function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** While a page is open, the same details and `part` give the same session, even if a reply is lost. */
export function useSessionMaker() {
  // randomUUID exists only over HTTPS, and a lab's own network may do without.
  const [visit] = useState(() => crypto.getRandomValues(new Uint32Array(4)).join("-"));
  return async (body: SessionInput, part = "") => {
    const header = { "idempotency-key": [visit, part, ...Object.values(body)].join("/") };
    return (await http.POST("/api/v1/sessions", { params: { header }, body })).data!;
  };
}
