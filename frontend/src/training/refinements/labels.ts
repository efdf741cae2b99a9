import type { CycleOutput, RefinementOutput } from "@/core/api/schema";
import { formatCount } from "@/core/ui/format";

export const RECIPES: Record<RefinementOutput["recipe"], string> = {
  default: "Default recipe",
  paper: "The paper's recipe",
};

export const FILTERS: Record<RefinementOutput["filters"], string> = {
  both: "Both filters",
  spatial: "Spatial filter only",
  tracking: "Tracking filter only",
};

export const STAGES: Record<Exclude<CycleOutput["stage"], "done">, string> = {
  labelling: "Label",
  filtering: "Filter",
  training: "Train",
  evaluating: "Evaluate",
};

/** Only people's labels can show accuracy. */
export const REFERENCES = {
  teacher: {
    score: "Agreement",
    title: "Agreement with the teacher",
    lead: "On held-out frames, from 0 to 1. The teacher is a model too, and can be wrong.",
    better: "agrees with the teacher more",
  },
  people: {
    score: "Accuracy",
    title: "Accuracy on reviewed frames",
    lead: "On frames that people corrected and no cycle learnt from, from 0 to 1.",
    better: "matches people's boxes more",
  },
};

export function referenceOf({ cycles }: RefinementOutput) {
  return REFERENCES[cycles[0]?.outcome?.checked_against ?? "teacher"];
}

export const formatScore = (score: number) => score.toFixed(3);

export function describeProgress({ cycles, planned_cycles, stops_early }: RefinementOutput) {
  const done = cycles.filter(({ stage }) => stage === "done").length;
  return `${done} of ${stops_early ? "at most " : ""}${planned_cycles}`;
}

export function describeTimeLeft({ seconds_left, stops_early, pausing, state }: RefinementOutput) {
  if (state === "queued") return "Waiting for its turn";
  if (seconds_left === null) return "Working out the time left";
  const until = pausing ? "until it pauses" : "left";
  if (seconds_left < 60) return `Under a minute ${until}`;
  const minutes = formatCount(Math.round(seconds_left / 60), "minute");
  return `${stops_early && !pausing ? "Up to" : "About"} ${minutes} ${until}`;
}
