import { NativeSelect, SimpleGrid, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";

import type { SessionInput, SessionOutput } from "@/api/schema";
import { SubjectSelect } from "@/subjects/SubjectSelect";
import { LEVEL_OPTIONS } from "@/subjects/words";
import { useTasks } from "@/tasks/queries";
import { namedOptions, optionsOf } from "@/ui/options";

function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export function useSessionForm(session?: SessionOutput) {
  return useForm({
    initialValues: {
      subject_id: session?.subject.id ?? "",
      task_id: session?.task.id ?? "",
      performed_on: session?.performed_on ?? today(),
      kind: session?.kind ?? "practice",
      level: session?.level ?? ("" as const),
    },
    transformValues: (values): SessionInput => ({ ...values, level: values.level || null }),
  });
}

export function SessionFields({ form }: { form: ReturnType<typeof useSessionForm> }) {
  const tasks = useTasks().data;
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
        <NativeSelect
          label="Task"
          required
          data={[{ value: "", label: "Choose a task" }, ...namedOptions(tasks)]}
          {...form.getInputProps("task_id")}
        />
      </SimpleGrid>
      <SimpleGrid cols={{ base: 1, xs: 3 }}>
        <TextInput label="Date" type="date" required {...form.getInputProps("performed_on")} />
        <NativeSelect
          label="Practice or test"
          data={optionsOf({ practice: "Practice", test: "Test" })}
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
