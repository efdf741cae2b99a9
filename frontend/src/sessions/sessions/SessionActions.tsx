import { Button, Menu, Text } from "@mantine/core";
import { IconChevronDown } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "react-router";

import { IN_FORM } from "@/core/api/cache";
import { api, http } from "@/core/api/client";
import type { SessionOutput } from "@/core/api/schema";
import { confirm, openDialog } from "@/core/ui/dialogs";
import { useEditor } from "@/core/ui/editing";
import { Form } from "@/core/ui/Form";
import { useTasks } from "@/sessions/tasks/queries";

import { sessionBody, SessionFields, sessionValues } from "./SessionFields";

export function SessionActions({ session }: { session: SessionOutput }) {
  const navigate = useNavigate();
  const isExample = useTasks().data?.some((task) => task.example_session_id === session.id);
  const example = api.useMutation("put", "/api/v1/tasks/{task_id}/example");
  const deletion = api.useMutation("delete", "/api/v1/sessions/{session_id}", {
    onSuccess: () => navigate("/"),
  });

  function setExample(session_id: string | null) {
    example.mutate({ params: { path: { task_id: session.task.id } }, body: { session_id } });
  }
  function askToPublish() {
    confirm(
      {
        title: "Publish as the task's example?",
        consequence:
          "Every trainee will see its first video as it plays here, and one repetition of any glove movement. No name is shown, so check that the picture shows no face or badge.",
        action: "Publish",
      },
      () => setExample(session.id),
    );
  }
  function askToDelete() {
    confirm(
      {
        title: "Delete this session?",
        consequence:
          "It goes to the bin with its files and ratings, and can be restored for 30 days.",
        action: "Delete session",
        destructive: true,
      },
      () => deletion.mutate({ params: { path: { session_id: session.id } } }),
    );
  }
  function edit(title: string) {
    openDialog(title, (close) => <SessionEditor session={session} onSaved={close} />, {
      size: "lg",
    });
  }

  return (
    <Menu position="bottom-end" withInitialFocusPlaceholder={false}>
      <Menu.Target>
        <Button variant="default" rightSection={<IconChevronDown size={16} />}>
          Manage session
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item onClick={() => edit("Edit session")}>Edit details</Menu.Item>
        <Menu.Item onClick={() => edit("Move session")}>Move to another subject or task</Menu.Item>
        {isExample ? (
          <Menu.Item onClick={() => setExample(null)}>Withdraw as the task's example</Menu.Item>
        ) : (
          <Menu.Item onClick={askToPublish}>Publish as the task's example</Menu.Item>
        )}
        <Menu.Divider />
        <Menu.Item color="red.9" onClick={askToDelete}>
          Delete
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}

function SessionEditor({ session, onSaved }: { session: SessionOutput; onSaved: () => void }) {
  const params = { path: { session_id: session.id } };
  const { form, save } = useEditor({
    opened: session,
    valuesOf: sessionValues,
    readAgain: async () => (await http.GET("/api/v1/sessions/{session_id}", { params })).data,
  });
  const saving = useMutation({
    ...IN_FORM,
    mutationFn: () =>
      save(({ revision }) =>
        http.PUT("/api/v1/sessions/{session_id}", {
          params,
          body: { ...sessionBody(form.values), revision },
        }),
      ),
    onSuccess: onSaved,
  });
  const moving =
    form.values.subject_id !== session.subject.id || form.values.task_id !== session.task.id;
  return (
    <Form
      submitLabel={moving ? "Move session" : "Save session"}
      request={saving}
      onSubmit={saving.mutate}
    >
      <SessionFields form={form} />
      <Text size="sm" c="dimmed">
        Choosing another subject or task moves the session with its files. It is measured again, and
        the move is recorded in its history.
      </Text>
    </Form>
  );
}
