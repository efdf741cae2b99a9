import { Button, Group } from "@mantine/core";

import { ProgressBar } from "@/ui/ProgressBar";

import type { useSending } from "./sending";

export function SendingProgress({ request, share, pause }: ReturnType<typeof useSending>) {
  if (!request.isPending) return null;
  return (
    <Group wrap="nowrap">
      <ProgressBar label="Sending" share={share} />
      <Button size="xs" variant="default" onClick={pause}>
        Pause
      </Button>
    </Group>
  );
}
