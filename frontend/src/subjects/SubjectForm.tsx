import { Checkbox, Fieldset, NativeSelect, SimpleGrid, Stack, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useMutation } from "@tanstack/react-query";

import { IN_FORM } from "@/api/cache";
import { http } from "@/api/client";
import type { SubjectInput, SubjectOutput } from "@/api/schema";
import { openDialog } from "@/ui/dialogs";
import { Form } from "@/ui/Form";
import { optionsOf } from "@/ui/options";

import { LEVEL_OPTIONS } from "./words";

export function openSubjectForm(subject?: SubjectOutput) {
  openDialog(subject ? "Edit subject" : "Add a subject", (close) => (
    <SubjectForm subject={subject} onSaved={close} />
  ));
}

function SubjectForm({ subject, onSaved }: { subject?: SubjectOutput; onSaved: () => void }) {
  const form = useForm({
    initialValues: {
      code: subject?.code ?? "",
      name: subject?.name ?? "",
      handedness: subject?.handedness ?? "right",
      cohort: subject?.cohort ?? "",
      level: subject?.level ?? ("" as const),
      consent_training: subject?.consent_training ?? false,
      consent_example: subject?.consent_example ?? false,
    },
  });
  const save = useMutation({
    ...IN_FORM,
    mutationFn: (body: SubjectInput) =>
      subject
        ? http.PUT("/api/v1/subjects/{subject_id}", {
            params: { path: { subject_id: subject.id } },
            body,
          })
        : http.POST("/api/v1/subjects", { body }),
    onSuccess: onSaved,
  });
  return (
    <Form
      submitLabel="Save subject"
      request={save}
      onSubmit={() => save.mutate({ ...form.values, level: form.values.level || null })}
    >
      <TextInput
        label="Subject ID"
        description="Your institution's ID for the person"
        required
        data-autofocus
        {...form.getInputProps("code")}
      />
      <TextInput
        label="Name"
        description="Leave it empty to keep the person pseudonymous"
        {...form.getInputProps("name")}
      />
      <SimpleGrid cols={2}>
        <NativeSelect
          label="Dominant hand"
          data={optionsOf({ right: "Right", left: "Left" })}
          {...form.getInputProps("handedness")}
        />
        <NativeSelect label="Present level" data={LEVEL_OPTIONS} {...form.getInputProps("level")} />
      </SimpleGrid>
      <TextInput
        label="Cohort"
        placeholder="First-year residents"
        {...form.getInputProps("cohort")}
      />
      <Fieldset legend="This person has consented to">
        <Stack gap="sm">
          <Checkbox
            label="Model training"
            description="Skill models and hand detectors may learn from their data."
            {...form.getInputProps("consent_training", { type: "checkbox" })}
          />
          <Checkbox
            label="Serving as an example"
            description="Their hand movement may be shown to trainees, without their name."
            {...form.getInputProps("consent_example", { type: "checkbox" })}
          />
        </Stack>
      </Fieldset>
    </Form>
  );
}
