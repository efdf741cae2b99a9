import { List, Text, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { notifications } from "@mantine/notifications";
import { useNavigate } from "react-router";

import { IN_FORM } from "@/core/api/cache";
import { api } from "@/core/api/client";
import type { SubjectName } from "@/core/api/schema";
import { openDialog } from "@/core/ui/dialogs";
import { Form } from "@/core/ui/Form";
import { Notice } from "@/core/ui/Notice";

import { subjectLabel } from "./labels";

export function openErasure(subject: SubjectName) {
  openDialog(`Erase ${subjectLabel(subject)}?`, (close) => (
    <Erasure subject={subject} onErased={close} />
  ));
}

function Erasure({ subject, onErased }: { subject: SubjectName; onErased: () => void }) {
  const navigate = useNavigate();
  const [code, setCode] = useInputState("");
  const erase = api.useMutation("post", "/api/v1/subjects/{subject_id}/erase", {
    ...IN_FORM,
    async onSuccess() {
      onErased();
      await navigate("/subjects");
      notifications.show({ message: "The subject has been erased." });
    },
  });
  return (
    <Form
      submitLabel="Erase for good"
      destructive
      request={erase}
      disabled={code.trim() !== subject.code}
      onSubmit={() =>
        erase.mutate({ params: { path: { subject_id: subject.id } }, body: { code } })
      }
    >
      <Notice tone="error">This skips the bin and cannot be undone.</Notice>
      <List size="sm" spacing={4} pr="md">
        <List.Item>Their name, ID, email address and account go.</List.Item>
        <List.Item>
          So do their sessions, videos, glove files, ratings, comments and sign-offs.
        </List.Item>
        <List.Item>Models and detectors that learnt from them stay, and are flagged.</List.Item>
      </List>
      <Text size="sm">Backups and exports that were made earlier are yours to clear.</Text>
      <TextInput
        label={`Type ${subject.code} to confirm`}
        autoComplete="off"
        data-autofocus
        value={code}
        onChange={setCode}
      />
    </Form>
  );
}
