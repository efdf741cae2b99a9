import { Button, Text, Textarea } from "@mantine/core";
import { useInputState } from "@mantine/hooks";

import { IN_FORM } from "@/core/api/cache";
import { api } from "@/core/api/client";
import type { SubjectName, TaskProgress } from "@/core/api/schema";
import { confirm, openDialog } from "@/core/ui/dialogs";
import { Form } from "@/core/ui/Form";
import { Notice } from "@/core/ui/Notice";
import { subjectLabel } from "@/people/subjects/labels";

import { describeAttempts } from "./labels";

const PATH = "/api/v1/subjects/{subject_id}/sign-offs/{task_id}";

interface Props {
  subject: SubjectName;
  progress: TaskProgress;
}

const paramsOf = ({ subject, progress }: Props) => ({
  path: { subject_id: subject.id, task_id: progress.task.id },
});

export function SignOffButton(props: Props) {
  const { standing } = props.progress;
  const withdraw = api.useMutation("delete", PATH);
  if (!standing.sign_off) {
    const open = () =>
      openDialog(`Sign off ${subjectLabel(props.subject)}`, (close) => (
        <SignOffForm {...props} onSigned={close} />
      ));
    return (
      <Button size="xs" variant={standing.status === "ready" ? "filled" : "default"} onClick={open}>
        Sign off
      </Button>
    );
  }
  const question = {
    title: "Withdraw this sign-off?",
    consequence:
      "Their status follows their tests again. The withdrawal is recorded under your name.",
    action: "Withdraw",
    destructive: true,
  };
  return (
    <Button
      size="xs"
      variant="default"
      onClick={() => confirm(question, () => withdraw.mutate({ params: paramsOf(props) }))}
    >
      Withdraw sign-off
    </Button>
  );
}

function SignOffForm({ onSigned, ...props }: Props & { onSigned: () => void }) {
  const { task, standing } = props.progress;
  const [note, setNote] = useInputState("");
  const sign = api.useMutation("post", PATH, { ...IN_FORM, onSuccess: onSigned });
  return (
    <Form
      submitLabel="Sign off"
      request={sign}
      onSubmit={() => sign.mutate({ params: paramsOf(props), body: { note } })}
    >
      <Text size="sm">
        You state, under your own name, that they are competent at <b>{task.name}</b>. So far:{" "}
        {describeAttempts(standing)}.
      </Text>
      {standing.status !== "ready" && (
        <Notice tone="warning">
          Their tests do not show them as ready. Say in the note what you rely on.
        </Notice>
      )}
      <Textarea
        label="Note"
        description="The trainee can read it."
        rows={3}
        data-autofocus
        value={note}
        onChange={setNote}
      />
    </Form>
  );
}
