import { Badge, Button } from "@mantine/core";
import { IconCheck } from "@tabler/icons-react";

import { api } from "@/api/client";
import type { SkillModelOutput } from "@/api/schema";
import { confirm } from "@/ui/dialogs";

import { modelName } from "./words";

export function Activation({ model }: { model: SkillModelOutput }) {
  const activate = api.useMutation("post", "/api/v1/skill-models/{model_id}/activate");
  if (model.active)
    return (
      <Badge size="lg" leftSection={<IconCheck size={14} aria-hidden />}>
        In use
      </Badge>
    );
  if (!model.card) return null;
  if (!model.card.beats_chance)
    return (
      <Badge size="lg" color="yellow">
        No better than chance
      </Badge>
    );
  const question = {
    title: `Activate ${modelName(model)}?`,
    consequence:
      "Every session of this task is scored again with it. You can go back to an earlier version at any time.",
    action: "Activate",
  };
  return (
    <Button
      size="xs"
      loading={activate.isPending}
      onClick={() =>
        confirm(question, () => activate.mutate({ params: { path: { model_id: model.id } } }))
      }
    >
      Activate
    </Button>
  );
}
