import { Group, Loader, SimpleGrid, Text, ThemeIcon, VisuallyHidden } from "@mantine/core";
import { IconCheck } from "@tabler/icons-react";

import type { CycleOutput } from "@/core/api/schema";

import { STAGES } from "./labels";

export function Stages({ cycle: { stage, job } }: { cycle: CycleOutput }) {
  const reached = [...Object.keys(STAGES), "done"].indexOf(stage);
  return (
    <SimpleGrid cols={{ base: 2, sm: 4 }} role="list" aria-label="Stages">
      {Object.values(STAGES).map((label, place) => {
        const done = place < reached;
        const running = place === reached && job.state === "running";
        return (
          <Group
            key={label}
            role="listitem"
            aria-current={running ? "step" : undefined}
            gap="xs"
            pb={6}
            style={{ borderBottom: `3px solid var(--mantine-color-${done ? "teal-6" : "gray-2"})` }}
          >
            <ThemeIcon
              size={24}
              radius="xl"
              variant={done ? "filled" : "default"}
              fz="xs"
              aria-hidden
            >
              {done ? <IconCheck size={15} /> : running ? <Loader size={14} /> : place + 1}
            </ThemeIcon>
            <Text size="sm" fw={600} c={done || running ? undefined : "dimmed"}>
              {label}
              {done && <VisuallyHidden>, done</VisuallyHidden>}
            </Text>
          </Group>
        );
      })}
    </SimpleGrid>
  );
}
