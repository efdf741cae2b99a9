import { useClock } from "@/core/replay/clock";
import type { VideoClock } from "@/core/replay/videoClock";

import type { Mark } from "./marks";
import classes from "./player.module.css";

const READING_S = 3;

/** A comment shows over the picture from its moment on, for long enough to be read. */
export function Caption({ clock, marks }: { clock: VideoClock; marks: Mark[] }) {
  const text = useClock(clock, (now) =>
    marks
      .filter(({ time }) => time - 0.05 <= now.time && now.time < time + READING_S)
      .map(({ label }) => label)
      .join(" · "),
  );
  return text && <p className={classes.caption}>{text}</p>;
}
