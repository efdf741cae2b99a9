import { Button, Group } from "@mantine/core";

import { ProgressBar } from "@/core/ui/ProgressBar";

import type { useUploadMutation } from "./uploadMutation";

export function UploadProgress({ request, share, pause }: ReturnType<typeof useUploadMutation>) {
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
