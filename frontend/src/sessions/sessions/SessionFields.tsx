import { NativeSelect, SimpleGrid, TextInput } from "@mantine/core";
import type { UseFormReturnType } from "@mantine/form";

import type { SessionInput, SessionOutput } from "@/core/api/schema";
import { optionsOf } from "@/core/ui/options";
import { LEVEL_OPTIONS } from "@/people/subjects/labels";
import { SubjectSelect } from "@/people/subjects/SubjectSelect";
import { TaskSelect } from "@/sessions/tasks/TaskSelect";

import { today } from "./creation";

export const KIND_OPTIONS = optionsOf({ practice: "Practice", test: "Test" });

type Values = ReturnType<typeof sessionValues>;

export function sessionValues(session?: SessionOutput) {
  return {
    subject_id: session?.subject.id ?? "",
    task_id: session?.task.id ?? "",
    performed_on: session?.performed_on ?? today(),
    kind: session?.kind ?? "practice",
    level: session?.level ?? ("" as const),
  };
}

export const sessionBody = (values: Values): SessionInput => ({
  ...values,
  level: values.level || null,
});

export function SessionFields({ form }: { form: UseFormReturnType<Values> }) {
  return (
    <>
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        <SubjectSelect
          required
          value={form.values.subject_id || null}
          onChange={(subject) =>
            form.setValues({ subject_id: subject?.id ?? "", level: subject?.level ?? "" })
          }
        />
        <TaskSelect none="Choose a task" required {...form.getInputProps("task_id")} />
      </SimpleGrid>
      <SimpleGrid cols={{ base: 1, xs: 3 }}>
        <TextInput label="Date" type="date" required {...form.getInputProps("performed_on")} />
        <NativeSelect
          label="Practice or test"
          data={KIND_OPTIONS}
          {...form.getInputProps("kind")}
        />
        <NativeSelect
          label="Level on that date"
          data={LEVEL_OPTIONS}
          {...form.getInputProps("level")}
        />
      </SimpleGrid>
    </>
  );
}
