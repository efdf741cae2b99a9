import { Text } from "@mantine/core";
import { modals } from "@mantine/modals";

interface Question {
  title: string;
  consequence: string;
  action: string;
  refusal?: string;
  destructive?: boolean;
}

/** Opens above any dialog, which keeps its content. Returns a way to withdraw the question. */
export function confirm(question: Question, then: () => void) {
  const { title, consequence, action, refusal = "Go back", destructive } = question;
  const id = modals.openConfirmModal({
    title,
    children: <Text size="sm">{consequence}</Text>,
    labels: { confirm: action, cancel: refusal },
    confirmProps: { color: destructive ? "red" : undefined },
    onConfirm: then,
  });
  return () => modals.close(id);
}
