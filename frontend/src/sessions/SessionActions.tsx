import { Button, Menu } from "@mantine/core";
import { IconChevronDown } from "@tabler/icons-react";
import { useNavigate } from "react-router";

import { IN_FORM } from "@/api/cache";
import { api } from "@/api/client";
import type { SessionOutput } from "@/api/schema";
import { useTasks } from "@/tasks/queries";
import { confirm, openDialog } from "@/ui/dialogs";
import { Form } from "@/ui/Form";

import { SessionFields, useSessionForm } from "./SessionFields";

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
          "Every trainee will see one repetition of this hand movement beside their own, with no name and no video.",
        action: "Publish",
      },
      () => setExample(session.id),
    );
  }
  function askToDelete() {
    confirm(
      {
        title: "Delete this session?",
        consequence: "Its files, ratings and report are deleted for good.",
        action: "Delete session",
        destructive: true,
      },
      () => deletion.mutate({ params: { path: { session_id: session.id } } }),
    );
  }
  function edit() {
    openDialog("Edit session", (close) => <SessionEditor session={session} onSaved={close} />, {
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
        <Menu.Item onClick={edit}>Edit details</Menu.Item>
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
  const form = useSessionForm(session);
  const save = api.useMutation("put", "/api/v1/sessions/{session_id}", {
    ...IN_FORM,
    onSuccess: onSaved,
  });
  return (
    <Form
      submitLabel="Save session"
      request={save}
      onSubmit={() =>
        save.mutate({
          params: { path: { session_id: session.id } },
          body: form.getTransformedValues(),
        })
      }
    >
      <SessionFields form={form} />
    </Form>
  );
}
