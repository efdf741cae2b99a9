import { Anchor, Group, RingProgress, Stack, Text } from "@mantine/core";
import { Link } from "react-router";

import { useMe } from "@/accounts/me";
import type { SkillModelSummary, SkillScore, SkillVerdict } from "@/api/schema";
import { formatScore, headlineResult, modelName } from "@/skill/words";
import { capitalise, formatCount, formatPercent } from "@/ui/format";
import { Notice } from "@/ui/Notice";
import { Section } from "@/ui/Section";

export function ScoreSection({ verdict: { score, model, reason } }: { verdict: SkillVerdict }) {
  const { isStaff } = useMe();
  return (
    <Section title="Skill score">
      {score?.value == null ? (
        <Notice title="No score">
          {reason} {isStaff && !model && <Link to="/skill-models">Go to the skill models</Link>}
        </Notice>
      ) : (
        <Group gap="xl" align="center">
          <Score score={score} value={score.value} />
          {model && <Provenance model={model} heldOut={score.held_out} />}
        </Group>
      )}
    </Section>
  );
}

function Score({
  score: { target, level, probabilities },
  value,
}: {
  score: SkillScore;
  value: number;
}) {
  const number = (
    <Text ta="center" fz={34} fw={700} lh={1}>
      {formatScore(value, target)}
    </Text>
  );
  if (target === "rating") {
    return (
      <Group flex="1 1 20rem">
        {number}
        <Text fw={600}>The rating that the lab's raters would probably give</Text>
      </Group>
    );
  }
  return (
    <Group flex="1 1 22rem" wrap="nowrap">
      <RingProgress
        size={124}
        thickness={10}
        sections={[{ value: value * 100, color: "teal" }]}
        label={
          <>
            {number}
            <Text ta="center" size="xs" c="dimmed">
              of 100
            </Text>
          </>
        }
      />
      <Stack gap={4}>
        <Text fz="lg" fw={650} lh={1.25}>
          Moves most like the {level}s
        </Text>
        <Text size="sm" c="dimmed">
          0 is the lowest level that the model knows, and 100 the highest.
        </Text>
        <Text size="sm">
          {Object.entries(probabilities)
            .map(([name, share]) => `${capitalise(name)} ${formatPercent(share)}`)
            .join(" · ")}
        </Text>
      </Stack>
    </Group>
  );
}

function Provenance({ model, heldOut }: { model: SkillModelSummary; heldOut: boolean }) {
  const { isStaff } = useMe();
  const name = modelName(model);
  return (
    <Stack gap={6} flex="1 1 20rem" fz="sm">
      <div>
        Scored by{" "}
        {isStaff ? (
          <Anchor component={Link} to={`/skill-models/${model.id}`} underline="always" inherit>
            {name}
          </Anchor>
        ) : (
          <b>{name}</b>
        )}
        {model.card &&
          `, which learnt from ${formatCount(model.card.people, "person", "people")}. ${headlineResult(model.card)}`}
        {heldOut &&
          " This person is among them, so the score comes from a copy that left them out."}
      </div>
      <Text inherit c="dimmed">
        Motion does not show the quality of the stitch or the knot.
      </Text>
    </Stack>
  );
}
