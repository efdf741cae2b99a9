import { SimpleGrid, Text } from "@mantine/core";

import { Activation } from "@/assessment/skill/Activation";
import { describeModel, headlineResult, modelName } from "@/assessment/skill/labels";
import { Outdated } from "@/assessment/skill/Outdated";
import { Relabelled } from "@/assessment/skill/Relabelled";
import { SelectionFigure } from "@/assessment/skill/SelectionFigure";
import { api } from "@/core/api/client";
import type { ModelCard, SkillModelOutput } from "@/core/api/schema";
import { JobStatus } from "@/core/jobs/JobStatus";
import { ErasureFlag } from "@/core/ui/ErasureFlag";
import { formatCount } from "@/core/ui/format";
import { Loaded } from "@/core/ui/Loaded";
import { Notice } from "@/core/ui/Notice";
import { Page } from "@/core/ui/Page";
import { Section } from "@/core/ui/Section";
import { useRouteId } from "@/core/ui/urlParams";

import { Calibration } from "./Calibration";
import { Confusion } from "./Confusion";
import { Features } from "./Features";
import { Results } from "./Results";

export default function ModelCardPage() {
  const query = api.useQuery("get", "/api/v1/skill-models/{model_id}", {
    params: { path: { model_id: useRouteId() } },
  });
  return (
    <Loaded query={query}>
      {(model) => (
        <Page
          title={`${modelName(model)} · ${model.task.name}`}
          lead={describeModel(model)}
          back={{ to: `/skill-models?task=${model.task.id}`, label: "Skill models" }}
          actions={<Activation model={model} />}
        >
          <ErasureFlag of={model} />
          <Relabelled model={model} />
          <Outdated model={model} />
          <JobStatus job={model.job} stoppable />
          {model.card && <Card model={model} card={model.card} />}
        </Page>
      )}
    </Loaded>
  );
}

function Card({ model, card }: { model: SkillModelOutput; card: ModelCard }) {
  const levels = card.levels.map(
    ({ level, people, sessions }) =>
      `${formatCount(people, level)} (${formatCount(sessions, "session")})`,
  );
  return (
    <>
      <Notice
        tone={card.beats_chance ? "good" : "warning"}
        title={
          card.beats_chance
            ? `This model beats chance${card.time_only ? ", on time alone" : ""}`
            : "This model does no better than chance, so it cannot be used"
        }
      >
        {headlineResult(card)} {card.advice}
      </Notice>
      {card.notes.map((note) => (
        <Notice key={note}>{note}</Notice>
      ))}
      {card.optimistic && (
        <Notice tone="warning">
          People were not held out, so these results overstate how the model does on someone new.
        </Notice>
      )}
      <Results card={card} />
      <SimpleGrid cols={{ base: 1, md: card.confusion.length ? 2 : 1 }} spacing="lg">
        {card.confusion.length > 0 && <Confusion card={card} />}
        {card.calibration.length > 0 && <Calibration card={card} />}
      </SimpleGrid>
      <Features features={card.features} />
      <SelectionFigure model={model} features={card.features} />
      <Section title="Data and method">
        <Text size="sm">
          It learnt from {formatCount(card.sessions, "session")} of{" "}
          {formatCount(card.people, "person", "people")}
          {levels.length > 0 && `: ${levels.join(", ")}`}.
        </Text>
        {card.cameras > 0 && (
          <Text size="sm">
            The videos came from {formatCount(card.cameras, "camera set-up")}.
            {card.cameras > 1 &&
              " The test against chance shuffled labels only between people who were filmed alike, so a camera cannot pass for skill."}
          </Text>
        )}
        <Text size="sm">{card.method}</Text>
        <Text size="sm">{card.validation}</Text>
      </Section>
    </>
  );
}
