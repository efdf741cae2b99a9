import { Group, Paper, Stack, Text, ThemeIcon } from "@mantine/core";
import { IconHandStop, IconVideo } from "@tabler/icons-react";
import type { ReactNode } from "react";

import { formatBytes } from "@/core/ui/format";

interface Props {
  kind: "recording" | "video";
  name: string;
  size: number;
  detail?: string | null;
  actions?: ReactNode;
  children: ReactNode;
}

export function FileCard({ kind, name, size, detail, actions, children }: Props) {
  const [Icon, what] = kind === "video" ? [IconVideo, "Video"] : [IconHandStop, "Glove file"];
  return (
    <Paper withBorder p="sm" role="group" aria-label={name}>
      <Stack gap="xs">
        <Group gap="sm">
          <ThemeIcon variant="light" size="lg">
            <Icon size={20} aria-hidden />
          </ThemeIcon>
          <Stack gap={0} flex="1 1 11rem">
            <Text size="sm" fw={600}>
              {name}
            </Text>
            <Text size="xs" c="dimmed">
              {[what, formatBytes(size), detail].filter(Boolean).join(" · ")}
            </Text>
          </Stack>
          <Group gap={2}>{actions}</Group>
        </Group>
        {children}
      </Stack>
    </Paper>
  );
}
