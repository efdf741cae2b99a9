import type { CycleOutput, RefinementOutput } from "@/api/schema";

export const RECIPES: Record<RefinementOutput["recipe"], string> = {
  default: "Default recipe",
  paper: "The paper's recipe",
};

export const STAGES: Record<Exclude<CycleOutput["stage"], "done">, string> = {
  labelling: "Label",
  filtering: "Filter",
  training: "Train",
  evaluating: "Evaluate",
};

export const formatAgreement = (score: number) => score.toFixed(3);

export function describeProgress({ cycles, planned_cycles }: RefinementOutput) {
  return `${cycles.filter(({ stage }) => stage === "done").length} of ${planned_cycles}`;
}
