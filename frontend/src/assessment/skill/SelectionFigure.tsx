import { index, range } from "d3-array";

import type { FeatureUse, SkillModelSummary } from "@/core/api/schema";
import { Heatmap } from "@/core/charts/Heatmap";
import { formatPercent } from "@/core/ui/format";
import { Section } from "@/core/ui/Section";

import { modelName } from "./labels";
import { WINDOW_LABEL, WINDOWS } from "./levels";

interface Props {
  model: SkillModelSummary;
  features: FeatureUse[];
  /** If left out, only the sensors of which something was selected. */
  channels?: string[];
}

export function SelectionFigure({ model, features, channels }: Props) {
  const placed = features.filter(({ channel }) => channel !== null);
  const names = channels ?? [...new Set(placed.map(({ channel }) => channel!))].sort();
  const byPlace = index(
    placed,
    ({ channel }) => channel!.toLowerCase(),
    ({ window }) => window,
  );
  const featureAt = (row: number, column: number) =>
    byPlace.get(names[row]!.toLowerCase())?.get(column + 1);
  if (!placed.length) return null;

  function shadeOf(feature?: FeatureUse) {
    return feature?.in_model ? 1 : (feature?.share_of_folds ?? 0) / 2;
  }
  function describe(row: number, column: number) {
    const feature = featureAt(row, column);
    return `${names[row]}, window ${column + 1}: ${feature?.in_model ? "in" : "not in"} the model, and selected in ${formatPercent(feature?.share_of_folds ?? 0)} of the folds.`;
  }

  return (
    <Section
      title="Selected features by sensor and window"
      lead={`The darkest cells are those that CFS selected for ${modelName(model)}. Paler ones were selected only in folds of its validation.`}
    >
      <Heatmap
        label="Selected features"
        columnLabel={WINDOW_LABEL}
        rows={names.map((name, row) => ({
          name,
          shares: range(WINDOWS).map((column) => shadeOf(featureAt(row, column))),
        }))}
        describe={describe}
      />
    </Section>
  );
}
