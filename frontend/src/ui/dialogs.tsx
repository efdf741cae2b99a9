import { type ModalProps, Text } from "@mantine/core";
import { modals } from "@mantine/modals";
import type { ReactNode } from "react";

export function openDialog(
  title: string,
  content: (close: () => void) => ReactNode,
  options: Pick<ModalProps, "size" | "closeOnClickOutside" | "closeOnEscape"> = {},
) {
  const id: string = modals.open({ title, children: content(() => modals.close(id)), ...options });
}

interface Question {
  title: string;
  consequence: string;
  action: string;
  destructive?: boolean;
}

export function confirm({ title, consequence, action, destructive }: Question, then: () => void) {
  modals.openConfirmModal({
    title,
    children: <Text size="sm">{consequence}</Text>,
    labels: { confirm: action, cancel: "Go back" },
    confirmProps: { color: destructive ? "red" : undefined },
    onConfirm: then,
  });
}
