import type { JobOutput, RefinementOutput } from "@/core/api/schema";

export function isLive({ state }: Pick<JobOutput | RefinementOutput, "state">) {
  return state === "queued" || state === "running";
}

export const gaveUp = ({ state }: JobOutput) => state === "failed" || state === "cancelled";
