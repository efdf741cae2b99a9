import { SegmentedControl, Stack, Text } from "@mantine/core";
import { useRef, useState } from "react";

import type { CommentOutput } from "@/core/api/schema";
import { useKeys } from "@/core/replay/keys";
import { Shortcuts } from "@/core/replay/Shortcuts";
import { VideoClock } from "@/core/replay/videoClock";
import { useZoom } from "@/core/replay/zoom";
import { formatClock } from "@/core/ui/format";
import { CommentBox } from "@/sessions/comments/CommentBox";
import { Controls, PLAYING_SHORTCUTS, playingKeys } from "@/video/videos/Controls";
import { useFullScreen } from "@/video/videos/fullScreen";
import { commentMarks } from "@/video/videos/marks";
import { Picture, sourceOf } from "@/video/videos/Picture";
import player from "@/video/videos/player.module.css";
import { PlayerFrame } from "@/video/videos/PlayerFrame";
import { Timeline } from "@/video/videos/Timeline";

import classes from "./ratings.module.css";

const SHORTCUTS = {
  "1–5": "score",
  "↑ ↓": "item",
  ...PLAYING_SHORTCUTS,
  M: "comment",
  Enter: "submit",
};

function started(videoId: string) {
  const clock = new VideoClock();
  clock.play();
  return { videoId, clock };
}

/** The playback copies alone, without a file's name or anything measured. */
export function RatingPlayer({ sessionId, videoIds }: { sessionId: string; videoIds: string[] }) {
  const [{ videoId, clock }, show] = useState(() => started(videoIds[0]!));
  const [comments, setComments] = useState<CommentOutput[]>([]);
  const input = useRef<HTMLInputElement>(null);
  const screen = useFullScreen();
  const { span } = useZoom(clock);
  const marks = commentMarks(comments, (id) =>
    id === videoId ? { shift: 0, rate: 1 } : undefined,
  );
  useKeys({ ...playingKeys({ clock, screen }), m: () => input.current?.focus() });
  return (
    <Stack gap="sm" className={classes.viewing}>
      {videoIds.length > 1 && (
        <SegmentedControl
          data={videoIds.map((value, place) => ({ value, label: `Video ${place + 1}` }))}
          value={videoId}
          onChange={(id) => show(started(id))}
        />
      )}
      <PlayerFrame screen={screen}>
        <div className={player.stage}>
          <Picture
            key={videoId}
            clock={clock}
            source={sourceOf(videoId)}
            label="The attempt"
            onClick={() => clock.toggle()}
          />
        </div>
        <Controls clock={clock} screen={screen} />
        <Timeline videoId={videoId} clock={clock} span={span} marks={marks} />
        <CommentBox
          sessionId={sessionId}
          label="Comment at this moment"
          input={input}
          moment={() => ({ video_id: videoId, time_s: clock.time })}
          onFocus={() => clock.pause()}
          onAdded={(comment) => setComments((all) => [...all, comment])}
        />
      </PlayerFrame>
      {comments.map(({ id, time_s, text }) => (
        <Text key={id} size="sm">
          <b>{formatClock(time_s ?? 0)}</b> {text}
        </Text>
      ))}
      <Shortcuts keys={SHORTCUTS} />
    </Stack>
  );
}
