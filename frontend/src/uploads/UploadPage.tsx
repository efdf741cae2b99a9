import { Button, Paper } from "@mantine/core";
import { useRef } from "react";
import { useNavigate } from "react-router";

import { http } from "@/api/client";
import { SessionFields, useSessionForm } from "@/sessions/SessionFields";
import { openSubjectForm } from "@/subjects/SubjectForm";
import { openTaskForm } from "@/tasks/TaskForm";
import { Page } from "@/ui/Page";

import { UploadForm } from "./UploadForm";

export default function UploadPage() {
  const navigate = useNavigate();
  const form = useSessionForm();
  const created = useRef<string>(null);

  /** The first try creates the session, and a later one only brings its details up to date. */
  async function saveSession() {
    const body = form.getTransformedValues();
    const { data } = created.current
      ? await http.PUT("/api/v1/sessions/{session_id}", {
          params: { path: { session_id: created.current } },
          body,
        })
      : await http.POST("/api/v1/sessions", { body });
    created.current = data!.id;
    return created.current;
  }

  return (
    <Page
      title="Upload a session"
      lead="One person, one task, one date: with glove files, videos or both."
      actions={
        <>
          <Button variant="default" onClick={() => openSubjectForm()}>
            New subject
          </Button>
          <Button variant="default" onClick={() => openTaskForm()}>
            New task
          </Button>
        </>
      }
    >
      <Paper withBorder p={{ base: "sm", sm: "lg" }}>
        <UploadForm sessionId={saveSession} onDone={(id) => void navigate(`/sessions/${id}`)}>
          <SessionFields form={form} />
        </UploadForm>
      </Paper>
    </Page>
  );
}
