import { Button } from "@mantine/core";
import { IconArrowsExchange } from "@tabler/icons-react";

import { useMe } from "@/accounts/me";
import { api } from "@/api/client";
import type { VideoReport } from "@/api/schema";

export function SwapHands({ video }: { video: VideoReport }) {
  const swap = api.useMutation("put", "/api/v1/videos/{video_id}/hands");
  if (!useMe().isStaff) return null;
  return (
    <Button
      size="xs"
      variant="default"
      w="fit-content"
      leftSection={<IconArrowsExchange size={15} />}
      loading={swap.isPending}
      onClick={() =>
        swap.mutate({
          params: { path: { video_id: video.id } },
          body: { swapped: !video.hands_swapped },
        })
      }
    >
      Swap the two hands
    </Button>
  );
}
