import {
  Button,
  Fieldset,
  Group,
  NumberInput,
  SimpleGrid,
  Stack,
  Textarea,
  TextInput,
} from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "react-router";

import { IN_FORM } from "@/core/api/cache";
import { http } from "@/core/api/client";
import type { TaskOutput } from "@/core/api/schema";
import { useEditor } from "@/core/ui/editing";
import { Form } from "@/core/ui/Form";
import { Page } from "@/core/ui/Page";
import { RowButton } from "@/core/ui/RowButton";
import { Section } from "@/core/ui/Section";
import { useUnsaved } from "@/core/ui/unsaved";

import { AttemptFields } from "./AttemptFields";
import { RoutedTask } from "./RoutedTask";

const linesOf = (text: string) =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

function valuesOf(task?: TaskOutput) {
  const { name, description, attempt, stitches, camera_advice, double_rating_share, rubric } =
    task!;
  return {
    name,
    description,
    camera_advice,
    shape: { attempt, stitches },
    percent: Math.round(double_rating_share * 100),
    items: rubric.content.items,
    checklist: rubric.content.checklist.join("\n"),
    errors: rubric.content.critical_errors.join("\n"),
  };
}

export default function TaskEditPage() {
  return <RoutedTask>{(task) => <TaskEditor task={task} />}</RoutedTask>;
}

function TaskEditor({ task }: { task: TaskOutput }) {
  const navigate = useNavigate();
  const params = { path: { task_id: task.id } };
  const { form, save, isChanged } = useEditor({
    opened: task,
    valuesOf,
    readAgain: async () => (await http.GET("/api/v1/tasks/{task_id}", { params })).data,
  });
  useUnsaved("task", isChanged);
  const { shape, percent, items, checklist, errors, ...texts } = form.values;
  const rubric = { items, checklist: linesOf(checklist), critical_errors: linesOf(errors) };
  const saving = useMutation({
    ...IN_FORM,
    mutationFn: () =>
      save(({ revision }) =>
        http.PUT("/api/v1/tasks/{task_id}", {
          params,
          body: { ...texts, ...shape, rubric, revision, double_rating_share: percent / 100 },
        }),
      ),
    onSuccess: () => navigate(`/tasks/${task.id}`),
  });

  return (
    <Page
      title={`Edit ${task.name}`}
      back={{ to: `/tasks/${task.id}`, label: "Back without saving" }}
    >
      <Form submitLabel="Save task" request={saving} onSubmit={saving.mutate}>
        <Section title="What trainees read">
          <TextInput label="Name" required {...form.getInputProps("name")} />
          <Textarea
            label="Instructions"
            autosize
            minRows={3}
            {...form.getInputProps("description")}
          />
          <Textarea
            label="How to place the camera"
            autosize
            minRows={2}
            {...form.getInputProps("camera_advice")}
          />
        </Section>
        <Section
          title="One attempt"
          lead="A change applies to this task's earlier sessions too, which are measured again. For a different exercise, add a task."
        >
          <AttemptFields value={shape} onChange={(value) => form.setFieldValue("shape", value)} />
        </Section>
        <Section
          title="Rubric"
          lead="Saving a change makes a new version, and earlier ratings keep theirs. Adding, removing or renaming an item changes the total's meaning, so curves and the pass mark start afresh."
        >
          {items.map(({ label, anchors }, place) => (
            <Fieldset key={place} legend={`Item ${place + 1}`} miw={0}>
              <Stack gap="xs">
                <Group align="flex-end" wrap="nowrap">
                  <TextInput
                    label="What is judged"
                    required
                    flex={1}
                    {...form.getInputProps(`items.${place}.label`)}
                  />
                  <RowButton
                    of={label}
                    color="red"
                    mb={4}
                    disabled={items.length === 1}
                    onClick={() => form.removeListItem("items", place)}
                  >
                    Remove
                  </RowButton>
                </Group>
                <SimpleGrid cols={{ base: 1, sm: 5 }} spacing="xs">
                  {anchors.map((_, point) => (
                    <Textarea
                      key={point}
                      size="xs"
                      rows={3}
                      label={`What earns ${point + 1}`}
                      placeholder={point % 2 ? "Between its neighbours" : undefined}
                      {...form.getInputProps(`items.${place}.anchors.${point}`)}
                    />
                  ))}
                </SimpleGrid>
              </Stack>
            </Fieldset>
          ))}
          <Button
            variant="default"
            w="fit-content"
            leftSection={<IconPlus size={16} />}
            onClick={() =>
              form.insertListItem("items", { label: "", anchors: ["", "", "", "", ""] })
            }
          >
            Add an item
          </Button>
          <SimpleGrid cols={{ base: 1, sm: 2 }}>
            <Textarea
              label="Checklist"
              description="One step a line"
              autosize
              minRows={4}
              {...form.getInputProps("checklist")}
            />
            <Textarea
              label="Critical errors"
              description="One a line. Any of them fails an attempt."
              autosize
              minRows={4}
              {...form.getInputProps("errors")}
            />
          </SimpleGrid>
          <NumberInput
            label="Share of sessions rated twice"
            description="By two people, to show how well your raters agree"
            suffix="%"
            min={0}
            max={100}
            allowDecimal={false}
            hideControls
            required
            maw={320}
            {...form.getInputProps("percent")}
          />
        </Section>
      </Form>
    </Page>
  );
}
