import { type ReactNode, useState } from "react";

import type { VideoClock } from "@/core/replay/videoClock";

import classes from "./player.module.css";

interface Props {
  clock: VideoClock;
  source: { src: string; poster?: string };
  label: string;
  sound?: boolean;
  onClick: () => void;
  /** Drawn over the picture. */
  children?: ReactNode;
}

export function sourceOf(videoId: string) {
  const path = `/api/v1/videos/${videoId}`;
  return { src: `${path}/playback`, poster: `${path}/thumbnail` };
}

/** It has none of the browser's controls, whose full screen would leave the overlay behind. */
export function Picture({ clock: { attach }, source, label, sound, onClick, children }: Props) {
  const [attempt, setAttempt] = useState({ number: 0, failed: false });
  const [loaded, setLoaded] = useState(false);
  return (
    <div className={classes.picture}>
      <video
        key={attempt.number}
        ref={attach}
        src={source.src}
        poster={loaded ? undefined : source.poster}
        aria-label={label}
        muted={!sound}
        playsInline
        onClick={onClick}
        onLoadedData={() => setLoaded(true)}
        onError={() => setAttempt({ ...attempt, failed: true })}
      />
      {children}
      {attempt.failed && (
        <button
          className={classes.failure}
          onClick={() => setAttempt({ number: attempt.number + 1, failed: false })}
        >
          The video could not be loaded. Try again
        </button>
      )}
    </div>
  );
}
