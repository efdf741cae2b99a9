import { Checkbox, Fieldset, NativeSelect, SimpleGrid, Stack, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { IN_FORM } from "@/core/api/cache";
import { http } from "@/core/api/client";
import type { SubjectOutput } from "@/core/api/schema";
import { openDialog } from "@/core/ui/dialogs";
import { useEditor } from "@/core/ui/editing";
import { Form } from "@/core/ui/Form";
import { optionsOf } from "@/core/ui/options";

import { LEVEL_OPTIONS } from "./labels";
import { PastSessions } from "./PastSessions";

export function openSubjectForm(subject?: SubjectOutput) {
  openDialog(subject ? "Edit subject" : "Add a subject", (close) => (
    <SubjectForm subject={subject} onSaved={close} />
  ));
}

function valuesOf(subject?: SubjectOutput) {
  return {
    code: subject?.code ?? "",
    name: subject?.name ?? "",
    email: subject?.email ?? "",
    handedness: subject?.handedness ?? "right",
    cohort: subject?.cohort ?? "",
    level: subject?.level ?? ("" as const),
    consent_training: subject?.consent_training ?? false,
    consent_research: subject?.consent_research ?? false,
    consent_example: subject?.consent_example ?? false,
  };
}

function SubjectForm({ subject, onSaved }: { subject?: SubjectOutput; onSaved: () => void }) {
  const params = { path: { subject_id: subject?.id ?? "" } };
  const { form, save } = useEditor({
    opened: subject,
    valuesOf,
    readAgain: async () => (await http.GET("/api/v1/subjects/{subject_id}", { params })).data,
  });
  const body = { ...form.values, level: form.values.level || null };
  const [correct_past_sessions, setCorrecting] = useState(false);
  const saving = useMutation({
    ...IN_FORM,
    async mutationFn() {
      if (!subject) await http.POST("/api/v1/subjects", { body });
      else
        await save(({ revision }) =>
          http.PUT("/api/v1/subjects/{subject_id}", {
            params,
            body: { ...body, revision, correct_past_sessions },
          }),
        );
    },
    onSuccess: onSaved,
  });
  return (
    <Form submitLabel="Save subject" request={saving} onSubmit={saving.mutate}>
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
      <TextInput
        label="Email"
        type="email"
        description="Where their invitation goes"
        {...form.getInputProps("email")}
      />
      <SimpleGrid cols={2}>
        <NativeSelect
          label="Dominant hand"
          data={optionsOf({ right: "Right", left: "Left" })}
          {...form.getInputProps("handedness")}
        />
        <NativeSelect label="Present level" data={LEVEL_OPTIONS} {...form.getInputProps("level")} />
      </SimpleGrid>
      {subject && body.level !== subject.level && (
        <PastSessions subject={subject} checked={correct_past_sessions} onChange={setCorrecting} />
      )}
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
            label="Research"
            description="Research exports may hold their figures, under a pseudonym."
            {...form.getInputProps("consent_research", { type: "checkbox" })}
          />
          <Checkbox
            label="Serving as an example"
            description="Their video and hand movement may be shown to trainees, without their name."
            {...form.getInputProps("consent_example", { type: "checkbox" })}
          />
        </Stack>
      </Fieldset>
    </Form>
  );
}
