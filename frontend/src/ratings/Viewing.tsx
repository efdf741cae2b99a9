import { Group, Kbd, SegmentedControl, Stack, Text } from "@mantine/core";
import { useRef, useState } from "react";

import type { CommentOutput } from "@/api/schema";
import { formatClock } from "@/ui/format";

import { CommentBox } from "./CommentBox";
import { useKeys } from "./keys";
import classes from "./ratings.module.css";

const SEEK_S = 3;
const SHORTCUTS = {
  "1–5": "score",
  "↑ ↓": "item",
  Space: "play or pause",
  "← →": `${SEEK_S} seconds`,
  F: "double speed",
  M: "comment",
  Enter: "submit",
};

/** The playback copies alone, without a file's name or anything measured. */
export function Viewing({ sessionId, videoIds }: { sessionId: string; videoIds: string[] }) {
  const [videoId, choose] = useState(videoIds[0]!);
  const [comments, setComments] = useState<CommentOutput[]>([]);
  const player = useRef<HTMLVideoElement>(null);
  const input = useRef<HTMLInputElement>(null);
  function playOrPause() {
    const video = player.current!;
    if (video.paused) video.play().catch(() => undefined);
    else video.pause();
  }
  useKeys({
    " ": playOrPause,
    arrowleft: () => (player.current!.currentTime -= SEEK_S),
    arrowright: () => (player.current!.currentTime += SEEK_S),
    f: () => (player.current!.playbackRate = player.current!.playbackRate === 1 ? 2 : 1),
    m: () => input.current?.focus(),
  });
  return (
    <Stack gap="sm" className={classes.viewing}>
      {videoIds.length > 1 && (
        <SegmentedControl
          data={videoIds.map((value, place) => ({ value, label: `Video ${place + 1}` }))}
          value={videoId}
          onChange={choose}
        />
      )}
      <video
        ref={player}
        src={`/api/v1/videos/${videoId}/playback`}
        aria-label="The attempt"
        controls
        autoPlay
        muted
        playsInline
      />
      <CommentBox
        sessionId={sessionId}
        label="Comment at this moment"
        input={input}
        moment={() => ({ video_id: videoId, time_s: player.current?.currentTime })}
        onFocus={() => player.current?.pause()}
        onAdded={(comment) => setComments((all) => [...all, comment])}
      />
      {comments.map(({ id, time_s, text }) => (
        <Text key={id} size="sm">
          <b>{formatClock(time_s ?? 0)}</b> {text}
        </Text>
      ))}
      <Group gap="6px 14px" fz="xs" visibleFrom="md" role="group" aria-label="Keyboard shortcuts">
        {Object.entries(SHORTCUTS).map(([key, action]) => (
          <span key={key}>
            <Kbd size="sm">{key}</Kbd> {action}
          </span>
        ))}
      </Group>
    </Stack>
  );
}
