import type { JobOutput } from "@/api/schema";

export function isLive({ state }: Pick<JobOutput, "state">) {
  return state === "queued" || state === "running";
}
