import { Anchor, Group, Paper, Stack, Text } from "@mantine/core";
import { IconTargetArrow } from "@tabler/icons-react";
import { Link } from "react-router";

import type { SkillModelOutput } from "@/core/api/schema";
import { JobStatus } from "@/core/jobs/JobStatus";
import { EmptyState } from "@/core/ui/EmptyState";
import { ErasureFlag } from "@/core/ui/ErasureFlag";
import { Loaded } from "@/core/ui/Loaded";
import { Section } from "@/core/ui/Section";

import { Activation } from "./Activation";
import { describeModel, headlineResult, modelName } from "./labels";
import { Outdated } from "./Outdated";
import { useSkillModels } from "./queries";
import { Relabelled } from "./Relabelled";

export function VersionsSection({ taskId }: { taskId: string }) {
  return (
    <Section
      title="Versions"
      lead="One model can be in use for each input, and a report shows the best-informed score: glove and video, then glove, then video. A model that beats chance is put in use by itself, unless it would replace scores."
    >
      <Loaded query={useSkillModels(taskId)}>
        {(models) =>
          models.length ? (
            models.map((model) => <Version key={model.id} model={model} />)
          ) : (
            <EmptyState icon={IconTargetArrow} title="This task has no model yet">
              Until it has one, reports show everything but the score.
            </EmptyState>
          )
        }
      </Loaded>
    </Section>
  );
}

function Version({ model }: { model: SkillModelOutput }) {
  const { card } = model;
  return (
    <Paper withBorder p="sm" role="group" aria-label={modelName(model)}>
      <Stack gap="xs">
        <Group justify="space-between" gap="xs">
          <div>
            <Anchor component={Link} to={`/skill-models/${model.id}`} fw={600}>
              {modelName(model)}
            </Anchor>
            <Text size="xs" c="dimmed">
              {describeModel(model)}
            </Text>
          </div>
          <Activation model={model} />
        </Group>
        {card && (
          <Text size="sm">
            {headlineResult(card)} {(!card.beats_chance || card.time_only) && card.advice}{" "}
            {card.notes.join(" ")}
          </Text>
        )}
        <ErasureFlag of={model} />
        <Relabelled model={model} linked={false} />
        {model.active && <Outdated model={model} />}
        <JobStatus job={model.job} stoppable />
      </Stack>
    </Paper>
  );
}
