import { Textarea, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useMutation } from "@tanstack/react-query";

import { IN_FORM } from "@/api/cache";
import { http } from "@/api/client";
import type { TaskInput, TaskOutput } from "@/api/schema";
import { openDialog } from "@/ui/dialogs";
import { Form } from "@/ui/Form";

export function openTaskForm(task?: TaskOutput) {
  openDialog(task ? "Edit task" : "Add a task", (close) => (
    <TaskForm task={task} onSaved={close} />
  ));
}

function TaskForm({ task, onSaved }: { task?: TaskOutput; onSaved: () => void }) {
  const form = useForm({
    initialValues: { name: task?.name ?? "", description: task?.description ?? "" },
  });
  const save = useMutation({
    ...IN_FORM,
    mutationFn: (body: TaskInput) =>
      task
        ? http.PUT("/api/v1/tasks/{task_id}", { params: { path: { task_id: task.id } }, body })
        : http.POST("/api/v1/tasks", { body }),
    onSuccess: onSaved,
  });
  return (
    <Form submitLabel="Save task" request={save} onSubmit={() => save.mutate(form.values)}>
      <TextInput
        label="Name"
        placeholder="Simple interrupted suture"
        required
        data-autofocus
        {...form.getInputProps("name")}
      />
      <Textarea label="Description" rows={4} {...form.getInputProps("description")} />
    </Form>
  );
}
