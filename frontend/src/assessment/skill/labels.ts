import type { ModelCard, SkillModelSummary } from "@/core/api/schema";
import { formatMoment, formatPercent } from "@/core/ui/format";

export const RECIPES: Record<ModelCard["recipe"], string> = {
  default: "Default recipe",
  paper: "The paper's recipe",
};
export const INPUTS: Record<ModelCard["input_kind"], string> = {
  glove: "Glove",
  video: "Video",
  both: "Glove and video",
};
export const TARGETS: Record<ModelCard["target"], string> = {
  level: "Level",
  rating: "Raters' score",
};

export const inputName = (kind: ModelCard["input_kind"]) => INPUTS[kind].toLowerCase();

export function modelName({ version }: SkillModelSummary) {
  return `Skill model ${version}`;
}

export const formatDecimal = (value: number) => value.toFixed(2);

export function describeModel({ input_kind, recipe, target, created_at, card }: SkillModelSummary) {
  const method = card?.time_only ? `${RECIPES[recipe]} · Time alone` : RECIPES[recipe];
  return `From ${inputName(input_kind)} · ${method} · Predicts the ${TARGETS[target].toLowerCase()} · ${formatMoment(created_at)}`;
}

/** How well the model did, in one sentence for people who are not statisticians. */
export function headlineResult({
  results: { balanced_accuracy, spearman },
  optimistic,
}: ModelCard) {
  const tested = optimistic ? "On people it had already seen" : "On people it had not seen";
  if (balanced_accuracy)
    return `${tested}, it named the right level ${formatPercent(balanced_accuracy.value)} of the time, with each level counting alike.`;
  return spearman
    ? `${tested}, its rank correlation with the raters was ${formatDecimal(spearman.value)}.`
    : "";
}
