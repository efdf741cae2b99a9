import type { JobOutput, RefinementOutput } from "@/api/schema";

export function isLive({ state }: Pick<JobOutput | RefinementOutput, "state">) {
  return state === "queued" || state === "running";
}

export const gaveUp = ({ state }: JobOutput) => state === "failed" || state === "cancelled";
