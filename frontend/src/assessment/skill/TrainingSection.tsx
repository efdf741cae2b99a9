import { Group, List, NativeSelect, SimpleGrid, Text } from "@mantine/core";
import { useForm } from "@mantine/form";

import { IN_FORM } from "@/core/api/cache";
import { api } from "@/core/api/client";
import type { SkillModelInput, TrainingData } from "@/core/api/schema";
import { Form } from "@/core/ui/Form";
import { capitalise, formatCount } from "@/core/ui/format";
import { Loaded } from "@/core/ui/Loaded";
import { optionsOf } from "@/core/ui/options";
import { STEADY } from "@/core/ui/paging";
import { Section } from "@/core/ui/Section";
import { Stat } from "@/core/ui/Stat";

import { BulkConsent } from "./BulkConsent";
import { GloveSelect } from "./GloveSelect";
import { INPUTS, RECIPES, TARGETS } from "./labels";

type Choices = Required<SkillModelInput>;
type InputKind = Choices["input_kind"];

const RECIPE_NOTES = {
  default:
    "Motion metrics, which a glove's fit does not change, or time alone if they add nothing. Recommended.",
  paper: "781 window means, CFS and an MLP, as published. It can mistake posture for skill.",
};
const VIDEO_RECIPE_NOTE =
  "Motion metrics, with lengths in hand-widths, or time alone if they add nothing. The paper's recipe needs a glove's sensors alone.";
const NEEDS: Record<InputKind, string> = {
  glove: "a glove recording",
  video: "a tracked video",
  both: "both a glove recording and a tracked video",
};

function useTrainingData({ task_id, input_kind, target, layout }: Choices) {
  return api.useQuery(
    "get",
    "/api/v1/tasks/{task_id}/training-data",
    { params: { path: { task_id }, query: { input_kind, target, layout } } },
    STEADY,
  );
}

export function TrainingSection({ taskId }: { taskId: string }) {
  const defaults: Choices = {
    task_id: taskId,
    input_kind: "glove",
    recipe: "default",
    target: "level",
    layout: null,
  };
  return (
    <Section
      title="Train a new model"
      lead="It is tested on people whom it has not seen, and can be used only if it beats chance. That takes at least four people a level. A smaller level is left out, if two others remain."
    >
      <Loaded query={useTrainingData(defaults)}>
        {({ inputs }) => (
          <TrainingForm
            initialValues={{
              ...defaults,
              input_kind: inputs.glove && inputs.glove >= inputs.video ? "glove" : "video",
            }}
          />
        )}
      </Loaded>
    </Section>
  );
}

function TrainingForm({ initialValues }: { initialValues: Choices }) {
  const form = useForm<Choices>({ initialValues });
  const { input_kind, target } = form.values;
  const filmed = input_kind !== "glove";
  const recipe = filmed ? "default" : form.values.recipe;
  const train = api.useMutation("post", "/api/v1/skill-models", IN_FORM);
  return (
    <Loaded query={useTrainingData(form.values)}>
      {(data) => (
        <Form
          submitLabel="Train model"
          request={train}
          disabled={!data.sessions}
          onSubmit={() => train.mutate({ body: { ...form.values, recipe } })}
        >
          <SimpleGrid cols={{ base: 1, sm: 2 }}>
            <NativeSelect
              label="What it learns from"
              data={optionsOf(INPUTS).map(({ value, label }) => ({
                value,
                label: `${label} (${formatCount(data.inputs[value as InputKind], "session")})`,
              }))}
              {...form.getInputProps("input_kind")}
            />
            <NativeSelect
              label="What it predicts"
              data={optionsOf(TARGETS)}
              {...form.getInputProps("target")}
            />
            <NativeSelect
              label="Recipe"
              description={filmed ? VIDEO_RECIPE_NOTE : RECIPE_NOTES[recipe]}
              inputWrapperOrder={["label", "input", "description"]}
              data={optionsOf(RECIPES).filter(({ value }) => !filmed || value === "default")}
              {...form.getInputProps("recipe")}
              value={recipe}
            />
            <GloveSelect
              gloves={data.gloves}
              value={data.layout}
              onChange={(chosen) => form.setFieldValue("layout", chosen)}
            />
          </SimpleGrid>
          <Counts data={data} label={target} needs={NEEDS[input_kind]} />
          {data.without_consent.length > 0 && <BulkConsent leftOut={data.without_consent} />}
        </Form>
      )}
    </Loaded>
  );
}

function Counts({ data, label, needs }: { data: TrainingData; label: string; needs: string }) {
  const small = label === "level" ? data.small_levels : [];
  const leftOut = [
    ...small.map(({ level, sessions }) => ({
      count: sessions,
      why: `of the level ${level}, which has too few people`,
    })),
    { count: data.without_input, why: `without ${needs}` },
    { count: data.without_label, why: `with no ${label}` },
    { count: data.unscorable, why: "that cannot be scored; the report says why" },
    { count: data.of_another_glove, why: "recorded with another glove" },
    { count: data.measured_otherwise, why: "measured unlike the rest, such as by repetition" },
    { count: data.of_older_metrics, why: "measured by an older version of the video metrics" },
  ].filter(({ count }) => count);
  return (
    <>
      <Group gap="xl">
        <Stat
          label={small.length ? "Available" : "It would learn from"}
          value={formatCount(data.people, "person", "people")}
          note={formatCount(data.sessions, "session")}
        />
        {data.levels.map(({ level, people, sessions }) => (
          <Stat
            key={level}
            label={`${capitalise(level)}s`}
            value={people}
            note={formatCount(sessions, "session")}
          />
        ))}
      </Group>
      {!data.sessions && (
        <Text size="sm">
          This model needs sessions of known {label} with {needs}, from subjects who have consented.
        </Text>
      )}
      {data.cameras > 1 && (
        <Text size="sm">
          The videos come from {data.cameras} camera set-ups. Film people of low and of high skill
          with each, or the model cannot show that it learnt the skill and not the camera.
        </Text>
      )}
      {leftOut.length > 0 && (
        <List size="sm">
          {leftOut.map(({ count, why }) => (
            <List.Item key={why}>
              Left out: {formatCount(count, "session")} {why}
            </List.Item>
          ))}
        </List>
      )}
    </>
  );
}
