import { clamp } from "@mantine/hooks";
import { type KeyboardEvent, type PointerEvent, type ReactNode, useRef } from "react";

import { FrameBox } from "@/refinements/FrameBox";
import frames from "@/refinements/frames.module.css";
import { between, type Box, moved, type Point, resized } from "@/review/boxes";

import classes from "./cameras.module.css";
import type { Drawing, Line, Tool } from "./drawing";

/** A shorter drag on the picture is a slip of the hand, and draws nothing. */
const SHORTEST_DRAG = 0.02;
const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const CORNERS: Point[] = [
  [0, 0],
  [1, 0],
  [0, 1],
  [1, 1],
];

const at = ([x, y]: Point) => ({ left: `${100 * x}%`, top: `${100 * y}%` });
const inside = ([x, y]: Point): Point => [clamp(x, 0, 1), clamp(y, 0, 1)];

type Grab = (event: PointerEvent, follow: (from: Point, to: Point) => void) => void;

function steer(event: KeyboardEvent, step: (way: Point) => void, remove: () => void) {
  const way = ARROWS[event.key];
  if (way) step(way);
  else if (event.key === "Delete" || event.key === "Backspace") remove();
  else return;
  event.preventDefault();
}

interface Props {
  aspect: number;
  tool: Tool;
  drawing: Drawing;
  onChange: (drawing: Drawing) => void;
  /** The picture. */
  children: ReactNode;
}

export function DrawingBoard({ aspect, tool, drawing, onChange, children }: Props) {
  const board = useRef<HTMLDivElement>(null);
  const drag = useRef<(to: Point) => void>(null);
  const { blackouts, area, line } = drawing;
  const change = (part: Partial<Drawing>) => onChange({ ...drawing, ...part });

  function pointOf({ clientX, clientY }: PointerEvent): Point {
    const { left, top, width, height } = board.current!.getBoundingClientRect();
    return inside([(clientX - left) / width, (clientY - top) / height]);
  }

  const grab: Grab = (event, follow) => {
    event.stopPropagation();
    board.current!.setPointerCapture(event.pointerId);
    const from = pointOf(event);
    drag.current = (to) => follow(from, to);
  };

  function draw(from: Point, to: Point) {
    if (Math.hypot(to[0] - from[0], to[1] - from[1]) < SHORTEST_DRAG) return;
    if (tool === "line") change({ line: [from, to] });
    else if (tool === "area") change({ area: between(from, to) });
    else change({ blackouts: [...blackouts, between(from, to)] });
  }

  function setBlackout(place: number, box: Box | null) {
    change({ blackouts: blackouts.flatMap((old, i) => (i !== place ? [old] : box ? [box] : [])) });
  }

  return (
    <div
      ref={board}
      role="application"
      aria-label="Reference frame"
      className={`${frames.frame} ${classes.board}`}
      style={{ width: `min(100%, ${62 * aspect}vh)`, aspectRatio: aspect }}
      onPointerDown={(event) => grab(event, draw)}
      onPointerMove={(event) => drag.current?.(pointOf(event))}
      onLostPointerCapture={() => (drag.current = null)}
    >
      {children}
      {area && (
        <Region
          kind="area"
          label="Working area"
          box={area}
          grab={grab}
          onChange={(area) => change({ area })}
        />
      )}
      {blackouts.map((box, place) => (
        <Region
          key={place}
          kind="blackout"
          label={`Region ${place + 1}`}
          box={box}
          grab={grab}
          onChange={(box) => setBlackout(place, box)}
        />
      ))}
      {line && <Ruler line={line} grab={grab} onChange={(line) => change({ line })} />}
    </div>
  );
}

interface RegionProps {
  kind: Tool;
  label: string;
  box: Box;
  grab: Grab;
  onChange: (box: Box | null) => void;
}

function Region({ kind, label, box, grab, onChange }: RegionProps) {
  const [x1, y1, x2, y2] = box.map((share) => Math.round(100 * share));
  return (
    <FrameBox
      role="group"
      tabIndex={0}
      aria-label={`${label}: ${x1} to ${x2}% across, ${y1} to ${y2}% down`}
      data-kind={kind}
      corners={box}
      label={label}
      colour={kind === "area" ? "#63e6be" : "#ffa8a8"}
      dashed={kind === "area"}
      onPointerDown={(event) =>
        grab(event, (from, to) => onChange(moved(box, [to[0] - from[0], to[1] - from[1]])))
      }
      onKeyDown={(event) =>
        steer(
          event,
          ([x, y]) => onChange((event.shiftKey ? resized : moved)(box, [x / 100, y / 100])),
          () => onChange(null),
        )
      }
    >
      {CORNERS.map(([x, y]) => {
        const opposite: Point = [x ? box[0] : box[2], y ? box[1] : box[3]];
        return (
          <span
            key={`${x}${y}`}
            className={classes.handle}
            style={at([x, y])}
            onPointerDown={(event) => grab(event, (_, to) => onChange(between(opposite, to)))}
          />
        );
      })}
    </FrameBox>
  );
}

interface RulerProps {
  line: Line;
  grab: Grab;
  onChange: (line: Line | null) => void;
}

function Ruler({ line, grab, onChange }: RulerProps) {
  const [start, end] = line;
  const [from, to] = [at(start), at(end)];
  const ends = { x1: from.left, y1: from.top, x2: to.left, y2: to.top };
  return (
    <>
      <svg aria-hidden>
        <line {...ends} stroke="#000" strokeWidth={4} />
        <line {...ends} stroke="#ffe066" strokeWidth={2} />
      </svg>
      {line.map(([x, y], place) => {
        const put = (point: Point) => onChange(place ? [start, point] : [point, end]);
        const where = `${(100 * x).toFixed(1)}% across, ${(100 * y).toFixed(1)}% down`;
        return (
          <span
            key={place}
            role="group"
            tabIndex={0}
            aria-label={`${place ? "End" : "Start"} of the known length: ${where}`}
            data-kind="line"
            className={classes.handle}
            style={at([x, y])}
            onPointerDown={(event) => grab(event, (_, to) => put(to))}
            onKeyDown={(event) => {
              const step = event.shiftKey ? 0.001 : 0.01;
              steer(
                event,
                ([right, down]) => put(inside([x + step * right, y + step * down])),
                () => onChange(null),
              );
            }}
          />
        );
      })}
    </>
  );
}
