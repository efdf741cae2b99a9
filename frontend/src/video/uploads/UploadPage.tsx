import { Button, Paper } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useRef } from "react";
import { useNavigate } from "react-router";

import { http } from "@/core/api/client";
import type { SessionOutput } from "@/core/api/schema";
import { Page } from "@/core/ui/Page";
import { openSubjectForm } from "@/people/subjects/SubjectForm";
import { useSessionMaker } from "@/sessions/sessions/creation";
import { sessionBody, SessionFields, sessionValues } from "@/sessions/sessions/SessionFields";
import { openTaskForm } from "@/sessions/tasks/TaskForm";

import { UploadForm } from "./UploadForm";
import { UploadModes } from "./UploadModes";

export default function UploadPage() {
  const navigate = useNavigate();
  const form = useForm({ initialValues: sessionValues() });
  const makeSession = useSessionMaker();
  const created = useRef<SessionOutput>(undefined);

  /** The first try creates the session, and a later one only brings its details up to date. */
  async function saveSession() {
    const body = sessionBody(form.values);
    if (created.current) {
      const { id, revision } = created.current;
      const params = { path: { session_id: id } };
      created.current = (
        await http.PUT("/api/v1/sessions/{session_id}", { params, body: { ...body, revision } })
      ).data;
    }
    created.current ??= await makeSession(body);
    return created.current.id;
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
          <UploadModes />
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
