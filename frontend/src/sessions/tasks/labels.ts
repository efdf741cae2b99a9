import type { TaskOutput } from "@/core/api/schema";
import { formatCount } from "@/core/ui/format";

export function describeAttempt({
  attempt,
  stitches,
}: Partial<Pick<TaskOutput, "attempt" | "stitches">>) {
  if (attempt === "repetitions") return "Separate repetitions, with the hands at rest between them";
  if (!attempt) return "Measured whole, unless the hands clearly rest between repetitions";
  return stitches ? `${formatCount(stitches, "stitch", "stitches")} in one go` : "In one go";
}
