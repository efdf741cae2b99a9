import { Button } from "@mantine/core";
import { useState } from "react";

import type { VideoReport } from "@/core/api/schema";
import { useClock } from "@/core/replay/clock";
import { type Link, useSync } from "@/core/replay/sync";
import { VideoClock } from "@/core/replay/videoClock";

import { HandOverlay } from "./HandOverlay";
import { Picture, sourceOf } from "./Picture";
import classes from "./player.module.css";
import { useTracks } from "./tracks";
import type { View } from "./view";

function useFollower(main: VideoClock, link: Link | undefined) {
  const [clock] = useState(() => new VideoClock());
  useSync(main, clock, link);
  return clock;
}

interface CameraProps {
  video: VideoReport;
  main: VideoClock;
  link: Link | undefined;
  view: View;
  onChoose: () => void;
}

export function OtherCamera({ video, main, link, view, onChoose }: CameraProps) {
  const clock = useFollower(main, link);
  const tracks = useTracks(video, clock);
  const filming = useClock(clock, ({ beyond }) => !beyond);
  return (
    <Picture clock={clock} source={sourceOf(video.id)} label={video.name} onClick={onChoose}>
      {tracks && <HandOverlay clock={clock} tracks={tracks} {...view} />}
      <Button className={classes.tag} size="compact-xs" color="dark" onClick={onChoose}>
        Switch to {video.name}
        {!filming && " · not filming"}
      </Button>
    </Picture>
  );
}

interface ExampleProps {
  taskId: string;
  main: VideoClock;
  /** Where the task begins in the main video. */
  start: number;
  speedFactor: number;
}

/** It starts when the task does. Its slider lines up any other moment with the main video's. */
export function Example({ taskId, main, start, speedFactor: rate }: ExampleProps) {
  const [shift, setShift] = useState<number>();
  const clock = useFollower(main, { shift: shift ?? -start * rate, rate });
  const time = useClock(clock, ({ time }) => Math.round(time * 10) / 10);
  const duration = useClock(clock, ({ duration }) => (duration < Infinity ? duration : 0));
  return (
    <Picture
      clock={clock}
      source={{ src: `/api/v1/tasks/${taskId}/example/clip` }}
      label="An expert doing the task"
      onClick={() => main.toggle()}
    >
      <label className={classes.lineUp}>
        Line up the example
        <input
          type="range"
          max={duration}
          step={0.1}
          value={time}
          onChange={({ target }) => setShift(target.valueAsNumber - main.time * rate)}
        />
      </label>
    </Picture>
  );
}
