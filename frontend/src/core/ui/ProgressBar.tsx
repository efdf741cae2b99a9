import { Group, Progress, Stack, Text } from "@mantine/core";

import { formatPercent } from "./format";

export function ProgressBar({ label, share }: { label: string; share: number }) {
  return (
    <Stack gap={4} flex={1}>
      <Group justify="space-between" wrap="nowrap">
        <Text size="sm">{label}</Text>
        <Text size="sm" c="dimmed" flex="none">
          {formatPercent(share)}
        </Text>
      </Group>
      <Progress value={Math.round(share * 100)} aria-label={label} animated={share < 1} />
    </Stack>
  );
}
