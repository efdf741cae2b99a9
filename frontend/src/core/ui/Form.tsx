import { Button, Group, Stack } from "@mantine/core";
import type { ReactNode } from "react";

import type { Failure } from "@/core/api/problems";

import { useDirtyForm } from "./dirtyForm";
import { FailureNotice } from "./Notice";

interface Props {
  submitLabel: string;
  onSubmit: () => void;
  /** The mutation that the form starts, made with `IN_FORM`. */
  request: { isPending: boolean; error: Failure | null };
  disabled?: boolean;
  destructive?: boolean;
  /** Buttons beside the one that submits. */
  actions?: ReactNode;
  children: ReactNode;
}

export function Form({
  submitLabel,
  onSubmit,
  request,
  disabled,
  destructive,
  actions,
  children,
}: Props) {
  const watching = useDirtyForm({ wanted: !destructive, failed: request.error !== null });
  return (
    <form
      {...watching}
      onSubmit={(event) => {
        event.preventDefault();
        // React passes a dialog's events up to the form from which it was opened.
        event.stopPropagation();
        onSubmit();
      }}
    >
      <Stack>
        {children}
        <FailureNotice error={request.error} />
        <Group justify="flex-end">
          {actions}
          <Button
            type="submit"
            color={destructive ? "red" : undefined}
            loading={request.isPending}
            disabled={disabled}
          >
            {submitLabel}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
