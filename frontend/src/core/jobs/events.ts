import { useDocumentVisibility } from "@mantine/hooks";
import { useEffect, useSyncExternalStore } from "react";

import { invalidator } from "@/core/api/cache";
import { type Change, changeOfJob, EVERYTHING } from "@/core/api/invalidation";
import type { JobOutput } from "@/core/api/schema";

const REFRESH_PAUSE_MS = 800;
const RECONNECT_MS = 3_000;

const latest = new Map<string, JobOutput>();
const listeners = new Set<() => void>();
let refreshing = false;

/** However many jobs end at once, one refresh runs at a time, and one follows the last change. */
async function refreshSoon(change: Change) {
  invalidator.note(change);
  if (refreshing) return;
  refreshing = true;
  while (invalidator.hasChanges) {
    await invalidator.flush();
    await new Promise((resolve) => setTimeout(resolve, REFRESH_PAUSE_MS));
  }
  refreshing = false;
}

function receive(message: MessageEvent<string>) {
  const job = JSON.parse(message.data) as JobOutput;
  const before = latest.get(job.id);
  latest.set(job.id, job);
  listeners.forEach((notify) => notify());
  if (before?.state === job.state && before.queued_at === job.queued_at) return;
  void refreshSoon(changeOfJob(job));
}

/** The tab's one stream. A hidden tab gives it up, as a browser allows a server six connections. */
export function useJobEvents() {
  const visible = useDocumentVisibility() === "visible";
  useEffect(() => {
    if (!visible) return;
    let source: EventSource;
    let timer: number | undefined;
    function connect() {
      source = new EventSource("/api/v1/events");
      source.onmessage = receive;
      // The browser's own reconnection gives up for good on an error from a proxy.
      source.onerror = () => {
        source.close();
        timer = setTimeout(() => {
          connect();
          void refreshSoon(EVERYTHING);
        }, RECONNECT_MS);
      };
    }
    connect();
    return () => {
      clearTimeout(timer);
      source.close();
    };
  }, [visible]);
}

function subscribe(notify: () => void) {
  listeners.add(notify);
  return () => void listeners.delete(notify);
}

/** From 0 to 1, fresher than the reply that the job came in. */
export function useJobProgress(job: JobOutput) {
  const heard = useSyncExternalStore(subscribe, () => latest.get(job.id));
  return heard?.state === "running" && job.state === "running" ? heard.progress : job.progress;
}
