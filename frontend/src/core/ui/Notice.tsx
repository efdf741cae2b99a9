import { Alert, Group } from "@mantine/core";
import {
  IconAlertCircle,
  IconAlertTriangle,
  IconCircleCheck,
  IconInfoCircle,
} from "@tabler/icons-react";
import type { ReactNode } from "react";

import type { Failure } from "@/core/api/problems";

const TONES = {
  info: { color: "blue", Icon: IconInfoCircle },
  good: { color: "teal", Icon: IconCircleCheck },
  warning: { color: "yellow", Icon: IconAlertTriangle },
  error: { color: "red", Icon: IconAlertCircle },
};

interface Props {
  tone?: keyof typeof TONES;
  title?: string;
  actions?: ReactNode;
  children: ReactNode;
}

export function Notice({ tone = "info", title, actions, children }: Props) {
  const { color, Icon } = TONES[tone];
  return (
    <Alert color={color} title={title} icon={<Icon aria-hidden />} p="sm">
      {children}
      {actions && (
        <Group gap="xs" mt="xs">
          {actions}
        </Group>
      )}
    </Alert>
  );
}

export function FailureNotice({ error }: { error: Failure | null }) {
  return error && <Notice tone="error">{error.detail}</Notice>;
}
