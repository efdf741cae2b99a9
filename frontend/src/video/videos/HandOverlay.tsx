import { bisectLeft, pairs, range } from "d3-array";

import type { TrackWindow } from "@/core/api/schema";
import { useClock } from "@/core/replay/clock";
import type { VideoClock } from "@/core/replay/videoClock";

import { BOTH_HANDS, HANDS } from "./hands";
import classes from "./player.module.css";
import { type Box, centreOf, frameAt } from "./tracks";

const TRAIL_S = 1.5;

interface Props {
  clock: VideoClock;
  tracks: TrackWindow;
}

export const useFrame = ({ clock, tracks }: Props) =>
  useClock(clock, ({ shown }) => frameAt(tracks, shown));

export const canvasOf = ({ width, height }: TrackWindow) => ({
  viewBox: `0 0 ${width} ${height}`,
  fontSize: Math.max(width, height) / 36,
  className: classes.overlay,
});

export function HandOverlay({
  boxes,
  trails,
  ...props
}: Props & Record<"boxes" | "trails", boolean>) {
  const { tracks } = props;
  const frame = useFrame(props);
  if (frame < 0) return null;
  const canvas = canvasOf(tracks);
  return (
    <svg {...canvas} role="img" aria-label="Tracked hands">
      {BOTH_HANDS.map((hand) => {
        const box = tracks[hand][frame];
        const { label, colour, dashes } = HANDS[hand];
        return (
          <g key={hand} stroke={colour} fill={colour}>
            {trails && <Trail times={tracks.time_s} boxes={tracks[hand]} frame={frame} />}
            {boxes && box && <Framed box={box} label={label} dashes={dashes} {...canvas} />}
          </g>
        );
      })}
    </svg>
  );
}

interface FramedProps {
  box: Box;
  label: string;
  dashes?: string;
  fontSize: number;
}

export function Framed({ box: [left, top, right, bottom], label, dashes, fontSize }: FramedProps) {
  return (
    <>
      <rect x={left} y={top} width={right - left} height={bottom - top} strokeDasharray={dashes} />
      <text x={left} y={Math.max(top - fontSize / 3, fontSize)}>
        {label}
      </text>
    </>
  );
}

interface TrailProps {
  times: number[];
  boxes: TrackWindow["dominant"];
  frame: number;
}

function Trail({ times, boxes, frame }: TrailProps) {
  const now = times[frame]!;
  return pairs(range(bisectLeft(times, now - TRAIL_S), frame + 1)).map(([from, to]) => {
    if (!boxes[from] || !boxes[to]) return null;
    const [[x1, y1], [x2, y2]] = [centreOf(boxes[from]), centreOf(boxes[to])];
    const fresh = 1 - (now - times[to]!) / TRAIL_S;
    return <line key={to} {...{ x1, y1, x2, y2 }} opacity={fresh} strokeWidth={1.5 + 3 * fresh} />;
  });
}
