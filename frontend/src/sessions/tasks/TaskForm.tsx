import { Radio, Stack, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { useState } from "react";

import { IN_FORM } from "@/core/api/cache";
import { api } from "@/core/api/client";
import type { TaskOutput } from "@/core/api/schema";
import { openDialog } from "@/core/ui/dialogs";
import { Form } from "@/core/ui/Form";
import { formatCount } from "@/core/ui/format";

import { AttemptFields } from "./AttemptFields";
import { describeAttempt } from "./labels";

export function openTaskForm() {
  openDialog("Add a task", (close) => <TaskForm onSaved={close} />);
}

function TaskForm({ onSaved }: { onSaved: () => void }) {
  const readyMade = api.useQuery("get", "/api/v1/tasks/ready-made").data?.items ?? [];
  const [start, setStart] = useInputState("own");
  const [name, setName] = useInputState("");
  const save = api.useMutation("post", "/api/v1/tasks", { ...IN_FORM, onSuccess: onSaved });
  const [shape, setShape] = useState<Pick<TaskOutput, "attempt" | "stitches">>({
    attempt: null,
    stitches: null,
  });
  const body = { ...(readyMade.find((each) => each.name === start) ?? shape), name };
  return (
    <Form submitLabel="Save task" request={save} onSubmit={() => save.mutate({ body })}>
      <Radio.Group
        label="Start from"
        description="You can edit the instructions and the rubric afterwards."
        value={start}
        onChange={(chosen) => {
          if (!name || name === start) setName(chosen === "own" ? "" : chosen);
          setStart(chosen);
        }}
      >
        <Stack gap="xs" mt="xs">
          {readyMade.map(({ name, rubric, ...task }) => (
            <Radio
              key={name}
              value={name}
              label={name}
              description={
                rubric &&
                `${describeAttempt(task)}. Instructions, a rubric, ${formatCount(rubric.checklist.length, "step")} and ${formatCount(rubric.critical_errors.length, "critical error")}`
              }
            />
          ))}
          <Radio value="own" label="A task of your own" description="With a general rubric" />
        </Stack>
      </Radio.Group>
      <TextInput label="Name" required data-autofocus value={name} onChange={setName} />
      {start === "own" && <AttemptFields value={shape} onChange={setShape} />}
    </Form>
  );
}
