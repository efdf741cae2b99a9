import type { SkillModelOutput } from "@/core/api/schema";
import { Notice } from "@/core/ui/Notice";

export function Outdated({ model }: { model: SkillModelOutput }) {
  if (!model.outdated) return null;
  return (
    <Notice tone="warning" title="Videos are now measured in another way">
      A camera's detector, or the version of the metrics, has changed since this model learnt. It
      gives those videos no score. Train a new model, and activate it.
    </Notice>
  );
}
