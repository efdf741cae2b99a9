import "@mantine/dropzone/styles.css";

import { Stack, Text } from "@mantine/core";
import { Dropzone, type DropzoneProps } from "@mantine/dropzone";
import type { TablerIcon } from "@tabler/icons-react";

interface Props extends Pick<DropzoneProps, "onDrop" | "disabled" | "loading" | "multiple"> {
  label: string;
  icon: TablerIcon;
  title: string;
  hint?: string;
}

export function DropArea({ label, icon: Icon, title, hint, ...zone }: Props) {
  return (
    <Dropzone {...zone} useFsAccessApi={false} inputProps={{ "aria-label": label }} py="xl">
      <Stack align="center" ta="center" gap={4}>
        <Icon size={36} stroke={1.4} color="var(--mantine-primary-color-filled)" aria-hidden />
        <Text fw={600}>{title}</Text>
        <Text size="sm" c="dimmed" maw="38rem">
          {hint}
        </Text>
      </Stack>
    </Dropzone>
  );
}
