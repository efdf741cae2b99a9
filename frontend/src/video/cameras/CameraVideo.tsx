import { Anchor, Button, Group, Menu, Stack, Text } from "@mantine/core";
import { Link } from "react-router";

import { api } from "@/core/api/client";
import type { CameraOutput, VideoRow } from "@/core/api/schema";
import { confirm } from "@/core/ui/dialogs";
import { formatDay, formatPercent } from "@/core/ui/format";
import { RowButton } from "@/core/ui/RowButton";
import { subjectLabel } from "@/people/subjects/labels";

import { Poster } from "./Poster";
import { useCameras } from "./queries";

interface Props {
  video: VideoRow;
  /** None for the video that is being drawn on. */
  onDrawOn?: () => void;
}

export function CameraVideo({ video, onDrawOn }: Props) {
  const { name, session, playable, blurred_share } = video;
  return (
    <Group role="group" aria-label={name} gap="xs">
      <Group wrap="nowrap" flex="1 1 18rem" miw={0}>
        <Poster video={video} />
        <Stack gap={0} miw={0}>
          <Anchor component={Link} to={`/sessions/${session.id}`} size="sm" truncate>
            {name}
          </Anchor>
          <Text size="sm" c="dimmed">
            {subjectLabel(session.subject)} · {formatDay(session.performed_on)}
            {!playable && " · No playback copy yet"}
            {blurred_share > 0 &&
              ` · Only the hands are shown in ${formatPercent(Math.max(blurred_share, 0.01))} of it`}
          </Text>
        </Stack>
      </Group>
      {onDrawOn && (
        <RowButton of={name} onClick={onDrawOn}>
          Use as reference
        </RowButton>
      )}
      <Move video={video} />
    </Group>
  );
}

function Move({ video }: { video: VideoRow }) {
  const others = useCameras().data?.filter(({ id }) => id !== video.camera.id) ?? [];
  const moving = api.useMutation("put", "/api/v1/videos/{video_id}/camera");
  if (!others.length) return null;

  function move({ id, name, masked }: CameraOutput) {
    const shown = masked ? "Its masks apply." : "It has no masks, so the whole picture is shown.";
    confirm(
      {
        title: `Move ${video.name} to ${name}?`,
        consequence: `The video is measured again with that set-up’s detector and scale. ${shown}`,
        action: "Move video",
      },
      () => moving.mutate({ params: { path: { video_id: video.id } }, body: { camera_id: id } }),
    );
  }
  return (
    <Menu>
      <Menu.Target>
        <Button
          variant="subtle"
          size="compact-sm"
          aria-label={`Move to another set-up: ${video.name}`}
        >
          Move to…
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {others.map((camera) => (
          <Menu.Item key={camera.id} onClick={() => move(camera)}>
            {camera.name}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
