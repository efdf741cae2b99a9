import { Badge, Button, Group } from "@mantine/core";
import { IconCheck } from "@tabler/icons-react";

import { api } from "@/core/api/client";
import type { SkillModelOutput } from "@/core/api/schema";
import { confirm } from "@/core/ui/dialogs";

import { inputName, modelName } from "./labels";

export function Activation({ model }: { model: SkillModelOutput }) {
  const activate = api.useMutation("post", "/api/v1/skill-models/{model_id}/activate");
  if (model.active) return <InUse model={model} />;
  if (!model.card) return null;
  if (!model.card.beats_chance)
    return (
      <Badge size="lg" color="yellow">
        No better than chance
      </Badge>
    );
  const question = {
    title: `Activate ${modelName(model)}?`,
    consequence: `It scores this task's sessions from ${inputName(model.input_kind)}, in place of any other model of that input. Curves and pass marks compare only one model's scores. You can go back at any time.`,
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

function InUse({ model }: { model: SkillModelOutput }) {
  const deactivate = api.useMutation("post", "/api/v1/skill-models/{model_id}/deactivate");
  const question = {
    title: `Stop using ${modelName(model)}?`,
    consequence:
      "Its sessions get the score of another model in use, if one can score them. You can activate it again at any time.",
    action: "Stop using",
  };
  return (
    <Group gap="xs">
      <Badge size="lg" leftSection={<IconCheck size={14} aria-hidden />}>
        In use
      </Badge>
      <Button
        size="xs"
        variant="default"
        loading={deactivate.isPending}
        onClick={() =>
          confirm(question, () => deactivate.mutate({ params: { path: { model_id: model.id } } }))
        }
      >
        Stop using
      </Button>
    </Group>
  );
}
