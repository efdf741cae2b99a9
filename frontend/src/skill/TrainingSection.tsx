import { Group, List, NativeSelect, SimpleGrid, Text } from "@mantine/core";
import { useForm } from "@mantine/form";

import { IN_FORM } from "@/api/cache";
import { api } from "@/api/client";
import type { SkillModelInput, TrainingData } from "@/api/schema";
import { Form } from "@/ui/Form";
import { capitalise, formatCount } from "@/ui/format";
import { Loaded } from "@/ui/Loaded";
import { optionsOf } from "@/ui/options";
import { STEADY } from "@/ui/paging";
import { Section } from "@/ui/Section";
import { Stat } from "@/ui/Stat";

import { BulkConsent } from "./BulkConsent";
import { GloveSelect } from "./GloveSelect";
import { RECIPES, TARGETS } from "./words";

const RECIPE_NOTES = {
  default: "Motion metrics and consistency, which a glove's fit does not change. Recommended.",
  paper: "781 window means, CFS and an MLP, as published. It can mistake posture for skill.",
};

export function TrainingSection({ taskId }: { taskId: string }) {
  const form = useForm<Required<SkillModelInput>>({
    initialValues: { task_id: taskId, recipe: "default", target: "level", layout: null },
  });
  const { recipe, target, layout } = form.values;
  const available = api.useQuery(
    "get",
    "/api/v1/tasks/{task_id}/training-data",
    { params: { path: { task_id: taskId }, query: { target, layout } } },
    STEADY,
  );
  const train = api.useMutation("post", "/api/v1/skill-models", IN_FORM);
  return (
    <Section
      title="Train a new model"
      lead="It is tested on people whom it has not seen, and can be used only if it beats chance. That takes at least four people a level."
    >
      <Loaded query={available}>
        {(data) => (
          <Form
            submitLabel="Train model"
            request={train}
            disabled={!data.sessions}
            onSubmit={() => train.mutate({ body: form.values })}
          >
            <Counts data={data} label={target === "level" ? "level" : "rating"} />
            {data.without_consent.length > 0 && <BulkConsent leftOut={data.without_consent} />}
            <SimpleGrid cols={{ base: 1, sm: 2 }}>
              <NativeSelect
                label="Recipe"
                description={RECIPE_NOTES[recipe]}
                inputWrapperOrder={["label", "input", "description"]}
                data={optionsOf(RECIPES)}
                {...form.getInputProps("recipe")}
              />
              <NativeSelect
                label="What it predicts"
                data={optionsOf(TARGETS)}
                {...form.getInputProps("target")}
              />
              <GloveSelect
                gloves={data.gloves}
                value={data.layout}
                onChange={(chosen) => form.setFieldValue("layout", chosen)}
              />
            </SimpleGrid>
          </Form>
        )}
      </Loaded>
    </Section>
  );
}

function Counts({ data, label }: { data: TrainingData; label: string }) {
  const leftOut = [
    { count: data.without_label, why: `with no ${label}` },
    { count: data.unscorable, why: "with no glove recording that can be scored" },
    { count: data.of_another_glove, why: "recorded with another glove" },
  ].filter(({ count }) => count);
  return (
    <>
      <Group gap="xl">
        <Stat
          label="It would learn from"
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
          A model needs glove sessions with a known {label}, from subjects who have consented.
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
