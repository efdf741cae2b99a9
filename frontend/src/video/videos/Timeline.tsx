import { clamp, useElementSize } from "@mantine/hooks";
import { range } from "d3-array";
import { type ScaleLinear, scaleLinear } from "d3-scale";
import { type PointerEvent, type ReactNode, useMemo, useState } from "react";

import chart from "@/core/charts/charts.module.css";
import { useClock } from "@/core/replay/clock";
import { Cursor } from "@/core/replay/Cursor";
import type { VideoClock } from "@/core/replay/videoClock";
import type { Span } from "@/core/replay/zoom";
import { formatClock } from "@/core/ui/format";

import type { Mark } from "./marks";
import { MARK_ROW, MarkSymbol } from "./MarkSymbol";
import classes from "./player.module.css";

export const LANE = 46;
const STRIP = 36;
const AXIS = 18;
const SIDE = 10;
const THUMBNAILS = 20;
const TICKS_S = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600];

export type TimeScale = ScaleLinear<number, number>;

interface Props {
  videoId: string;
  clock: VideoClock;
  span: Span;
  marks: Mark[];
  /** The start and end of the task, outside which the timeline is greyed. */
  task?: (number | undefined)[];
  lanes?: { count: number; draw: (x: TimeScale) => ReactNode };
}

/** The seek bar: marks, a strip of frames and any lanes, over one axis of time. */
export function Timeline({ videoId, clock, span, marks, task = [], lanes }: Props) {
  const { ref, width } = useElementSize<HTMLDivElement>();
  const { start_s, end_s } = span;
  const x = useMemo(
    () => scaleLinear([start_s, end_s], [SIDE, Math.max(width - SIDE, SIDE)]),
    [start_s, end_s, width],
  );
  const bottom = MARK_ROW + STRIP + (lanes?.count ?? 0) * LANE;
  const tick = TICKS_S.find((step) => x(step) - x(0) > 60) ?? 7200;
  // An hour has so many pauses that they would merge into one bar. Zooming in brings them out.
  const inView = marks
    .filter(({ time, end = time }) => end >= start_s && time <= end_s)
    .filter(({ kind, time, end = time }) => kind !== "pause" || x(end) - x(time) >= 1.5);
  const [from = start_s, to = end_s] = task;
  const band = (start: number, end: number) => ({
    x: x(Math.max(start, start_s)),
    width: Math.max(x(Math.min(end, end_s)) - x(Math.max(start, start_s)), 0),
  });

  function scrub({ clientX, currentTarget }: PointerEvent) {
    const time = x.invert(clientX - currentTarget.getBoundingClientRect().left);
    clock.seek(clamp(time, start_s, end_s));
  }

  return (
    <div ref={ref}>
      <Position clock={clock}>
        <svg
          className={chart.chart}
          height={bottom + AXIS}
          onPointerDown={(event) => {
            event.currentTarget.setPointerCapture(event.pointerId);
            // A finger may be about to scroll the page.
            if (event.pointerType === "mouse") scrub(event);
          }}
          onPointerMove={(event) =>
            event.currentTarget.hasPointerCapture(event.pointerId) && scrub(event)
          }
          onPointerUp={(event) =>
            event.currentTarget.hasPointerCapture(event.pointerId) && scrub(event)
          }
        >
          {end_s > 0 && (
            <>
              <Filmstrip videoId={videoId} x={x} duration={clock.duration} />
              {inView.map(
                ({ kind, time, end }, place) =>
                  end && (
                    <rect
                      key={place}
                      {...band(time, end)}
                      y={MARK_ROW + STRIP}
                      height={bottom - MARK_ROW - STRIP}
                      className={classes[kind]}
                      opacity={0.16}
                    />
                  ),
              )}
              {[band(start_s, from), band(to, end_s)].map((outside, place) => (
                <rect
                  key={place}
                  {...outside}
                  y={MARK_ROW}
                  height={bottom - MARK_ROW}
                  className={classes.trimmed}
                />
              ))}
              <g transform={`translate(0 ${MARK_ROW + STRIP})`}>{lanes?.draw(x)}</g>
              {inView.map((mark, place) => (
                <g
                  key={place}
                  className={classes.mark}
                  onPointerDown={(event) => event.stopPropagation()}
                  onClick={() => clock.seek(mark.time)}
                >
                  <title>{`${formatClock(mark.time)} ${mark.label}`}</title>
                  <MarkSymbol
                    kind={mark.kind}
                    {...band(mark.time, mark.end ?? mark.time)}
                    reach={bottom}
                  />
                </g>
              ))}
              {range(Math.ceil(start_s / tick) * tick, end_s, tick).map((time) => (
                <text
                  key={time}
                  x={x(time)}
                  y={bottom + 14}
                  textAnchor={x(time) < 25 ? "start" : x(time) > width - 25 ? "end" : "middle"}
                >
                  {formatClock(time).slice(0, -2)}
                </text>
              ))}
              <Cursor clock={clock} x={x} height={bottom} />
            </>
          )}
        </svg>
      </Position>
    </div>
  );
}

/** The arrow keys are those of the player around it. */
function Position({ clock, children }: { clock: VideoClock; children: ReactNode }) {
  const time = useClock(clock, ({ time }) => Math.round(time * 10) / 10);
  const duration = useClock(clock, ({ duration }) => (duration < Infinity ? duration : 0));
  return (
    <div
      className={classes.timeline}
      role="slider"
      tabIndex={0}
      aria-label="Timeline"
      aria-valuemin={0}
      aria-valuemax={duration}
      aria-valuenow={time}
      aria-valuetext={`${formatClock(time)} of ${formatClock(duration)}`}
    >
      {children}
    </div>
  );
}

/** Fills the strip with tiles, each cut from the sheet's frame that is nearest in time. */
function Filmstrip({ videoId, x, duration }: { videoId: string; x: TimeScale; duration: number }) {
  const sheet = `/api/v1/videos/${videoId}/thumbnails`;
  const [shape, setShape] = useState<number>();
  const [left = 0, right = 0] = x.range();
  const tile = STRIP * (shape ?? Infinity);
  const frameAt = (place: number) =>
    clamp(Math.floor((x.invert(place + tile / 2) / duration) * THUMBNAILS), 0, THUMBNAILS - 1);
  return (
    <foreignObject x={left} y={MARK_ROW} width={right - left} height={STRIP}>
      <div className={classes.filmstrip}>
        <img
          src={sheet}
          alt=""
          hidden
          onLoad={({ currentTarget: { naturalWidth, naturalHeight } }) =>
            setShape(naturalWidth / THUMBNAILS / naturalHeight)
          }
        />
        {shape &&
          range(left, right, tile).map((place) => (
            <span
              key={place}
              style={{
                width: tile,
                backgroundImage: `url(${sheet})`,
                backgroundPositionX: -frameAt(place) * tile,
              }}
            />
          ))}
      </div>
    </foreignObject>
  );
}
