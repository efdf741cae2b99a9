import { Button } from "@mantine/core";

import type { TrackWindow } from "@/core/api/schema";
import { useClock } from "@/core/replay/clock";
import type { VideoClock } from "@/core/replay/videoClock";

import type { Corrector } from "./corrections";
import { canvasOf, Framed, useFrame } from "./HandOverlay";
import classes from "./player.module.css";
import { type Box, centreOf } from "./tracks";

/** A click that was meant to start the video may land on a hand, so the way back stays in view. */
const UNDO_S = 5;

interface Props {
  clock: VideoClock;
  tracks: TrackWindow;
  corrector: Corrector;
}

/** While the video stands still, each hand that was not taken for the subject's is a button. */
export function PersonPicker({ clock, tracks, corrector: { current, change } }: Props) {
  const frame = useFrame({ clock, tracks });
  const playing = useClock(clock, ({ playing }) => playing);
  const others = playing ? [] : (tracks.others[frame] ?? []);
  const time_s = tracks.time_s[frame] ?? NaN;
  const canvas = canvasOf(tracks);
  function pick(box: Box) {
    const [x, y] = centreOf(box);
    change({ person: { time_s, x: Math.max(x, 0), y: Math.max(y, 0) } });
  }
  return (
    <>
      {others.length > 0 && (
        <svg {...canvas} role="group" aria-label="Other hands">
          {others.map((box, place) => (
            <g
              key={place}
              className={classes.other}
              role="button"
              tabIndex={0}
              aria-label={`Follow this person: hand ${place + 1}`}
              onClick={() => pick(box)}
              onKeyDown={(event) => {
                if (event.key !== "Enter" && event.key !== " ") return;
                event.preventDefault();
                event.stopPropagation();
                pick(box);
              }}
            >
              <Framed box={box} label="Follow this person" dashes="2 4" {...canvas} />
            </g>
          ))}
        </svg>
      )}
      {current.person && Math.abs(current.person.time_s - time_s) < UNDO_S && (
        <Button
          className={classes.undo}
          size="compact-xs"
          color="dark"
          onClick={() => change({ person: null })}
        >
          Undo picking the person
        </Button>
      )}
    </>
  );
}
