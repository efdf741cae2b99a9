import { Button } from "@mantine/core";
import { Link } from "react-router";

import type { SkillModelOutput } from "@/core/api/schema";
import { formatCount } from "@/core/ui/format";
import { Notice } from "@/core/ui/Notice";

interface Props {
  model?: SkillModelOutput;
  /** False on the page where models are trained. */
  linked?: boolean;
}

export function Relabelled({ model, linked = true }: Props) {
  if (!model?.relabelled_sessions) return null;
  return (
    <Notice
      tone="warning"
      title="This model learnt from a level that has since been corrected"
      actions={
        linked && (
          <Button
            component={Link}
            to={`/skill-models?task=${model.task.id}`}
            size="xs"
            variant="default"
          >
            Train a new model
          </Button>
        )
      }
    >
      {formatCount(model.relabelled_sessions, "session has", "sessions have")} another level now, so
      its scores and its card may be wrong. Train a new model, and activate it.
    </Notice>
  );
}
