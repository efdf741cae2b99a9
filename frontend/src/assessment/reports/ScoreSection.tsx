import { Anchor, Group, Text } from "@mantine/core";
import { Link } from "react-router";

import { headlineResult, inputName, modelName } from "@/assessment/skill/labels";
import { Relabelled } from "@/assessment/skill/Relabelled";
import { api } from "@/core/api/client";
import type { SkillModelSummary, SkillScore, SkillVerdict } from "@/core/api/schema";
import { useMe } from "@/core/auth/me";
import { capitalise, formatCount, formatPercent } from "@/core/ui/format";
import { Section } from "@/core/ui/Section";
import { formatScore } from "@/sessions/sessions/score";

export function ScoreSection({
  verdict: { score, model, reason, passed_over },
}: {
  verdict: SkillVerdict;
}) {
  const { isStaff } = useMe();
  return (
    <Section
      title="Skill score"
      lead={`A model's estimate from ${score?.time_only ? "time" : "motion"} alone.${score?.target === "level" ? " 0 is the lowest level that it knows, and 100 the highest." : ""}`}
    >
      {score?.value == null ? (
        <Text size="sm">
          {reason} {isStaff && !score && <Link to="/skill-models">Go to the skill models</Link>}
        </Text>
      ) : (
        <>
          <Group gap={6} align="baseline">
            <Text fz={22} fw={650}>
              {formatScore(score.value, score.target)}
            </Text>
            <Text size="sm" flex={1}>
              {meaningOf(score)}
            </Text>
          </Group>
          {score.time_only && (
            <Text size="sm">
              This score counts only the time taken, and cannot tell careful work from rushed work.
              Work on doing it well, and speed will follow.
            </Text>
          )}
          {model && isStaff && <Flags modelId={model.id} />}
          {model && <Provenance model={model} heldOut={score.held_out} />}
          {passed_over && (
            <Text size="sm" c="dimmed">
              There is no score from {inputName(passed_over.input_kind)}. {passed_over.withheld}
            </Text>
          )}
        </>
      )}
    </Section>
  );
}

function Flags({ modelId }: { modelId: string }) {
  const { data } = api.useQuery("get", "/api/v1/skill-models/{model_id}", {
    params: { path: { model_id: modelId } },
  });
  return <Relabelled model={data} />;
}

function meaningOf({ target, level, probabilities, time_only }: SkillScore) {
  if (target === "rating") return "is the rating that the lab's raters would probably give.";
  const shares = Object.entries(probabilities).map(
    ([name, share]) => `${capitalise(name)} ${formatPercent(share)}`,
  );
  return `of 100. ${time_only ? `The time is most like the ${level}s'` : `Moves most like the ${level}s`} (${shares.join(" · ")}).`;
}

function Provenance({ model, heldOut }: { model: SkillModelSummary; heldOut: boolean }) {
  const { isStaff } = useMe();
  const name = modelName(model);
  return (
    <Text size="sm" c="dimmed">
      Scored by{" "}
      {isStaff ? (
        <Anchor component={Link} to={`/skill-models/${model.id}`} underline="always" inherit>
          {name}
        </Anchor>
      ) : (
        <b>{name}</b>
      )}{" "}
      from {inputName(model.input_kind)}.
      {model.card &&
        ` It learnt from ${formatCount(model.card.people, "person", "people")}. ${headlineResult(model.card)}`}
      {heldOut && " This person is among them, so the score comes from a copy that left them out."}
    </Text>
  );
}
