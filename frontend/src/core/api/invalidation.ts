import type { QueryClient, QueryKey } from "@tanstack/react-query";

import type { JobOutput } from "./schema";
import {
  JOBS,
  PER_SESSION,
  type ReadRoute,
  SHOWS,
  TOPICS,
  type Topics,
  TOUCHES,
  type WriteRoute,
} from "./topics";

export interface Change {
  topics: Topics;
  /** Where it is known to be one session's. */
  sessionId?: string | null;
}

export const EVERYTHING: Change = { topics: TOPICS };

interface Params {
  path?: Record<string, unknown>;
}

const short = (path: string) => path.replace("/api/v1", "");
const sessionOf = (params?: Params) => params?.path?.session_id as string | undefined;

/** The path is as the schema has it, with its braces. */
export function changeOfRequest(method: string, path: string, params?: Params): Change {
  const topics = method === "GET" ? [] : TOUCHES[`${method} ${short(path)}` as WriteRoute];
  return { topics: topics.length ? [...topics, "audit"] : [], sessionId: sessionOf(params) };
}

export function changeOfJob({
  kind,
  state,
  session_id,
}: Pick<JobOutput, "kind" | "state" | "session_id">): Change {
  // A server that was updated under an open page may have new kinds.
  if (!(kind in JOBS)) return EVERYTHING;
  const result = state === "queued" || state === "running" ? [] : JOBS[kind].result;
  return { topics: ["jobs", ...JOBS[kind].state, ...result], sessionId: session_id };
}

/** A key that names no route is taken to show everything. */
export function touches({ topics, sessionId }: Change, key: QueryKey) {
  const [, path, init] = key as [unknown, unknown, { params?: Params }?];
  const shown = SHOWS[short(String(path)) as ReadRoute] ?? TOPICS;
  const own = sessionOf(init?.params);
  const elsewhere = sessionId && own && sessionId !== own;
  return topics.some(
    (topic) => shown.includes(topic) && !(elsewhere && PER_SESSION.includes(topic)),
  );
}

/** Gathers changes, and fetches what they touched again, once for all of them. */
export class Invalidator {
  private noted: Change[] = [];
  private underWay: Promise<void> = Promise.resolve();

  constructor(private readonly client: QueryClient) {}

  get hasChanges() {
    return this.noted.length > 0;
  }

  note(change: Change) {
    if (change.topics.length) this.noted.push(change);
  }

  /** Ends when the page shows every change noted so far, whichever call took it up. */
  flush() {
    const both = [this.underWay, this.refetch(this.noted.splice(0))];
    return (this.underWay = Promise.all(both).then(() => undefined));
  }

  private async refetch(changes: Change[]) {
    const predicate = ({ queryKey }: { queryKey: QueryKey }) =>
      changes.some((change) => touches(change, queryKey));
    const joining = { cancelRefetch: false };
    // A reply that is already on its way may predate the change, so it is awaited and asked again.
    await this.client.refetchQueries({ predicate, fetchStatus: "fetching" }, joining);
    await this.client.invalidateQueries({ predicate }, joining);
  }
}
