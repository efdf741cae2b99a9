import { type KeyboardEvent, type ReactNode, useRef } from "react";

import { ARROWS, between, type Box, inside, moved, nudged, type Point } from "@/core/frames/boxes";
import { type Grab, isSlip, useDragging } from "@/core/frames/dragging";
import { FrameBox } from "@/core/frames/FrameBox";
import frames from "@/core/frames/frames.module.css";
import { CornerHandles, Handle } from "@/core/frames/handles";

import classes from "./cameras.module.css";
import type { Drawing, Line, Tool } from "./drawing";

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
  const { grab, listeners } = useDragging(board);
  const { blackouts, area, line } = drawing;
  const change = (part: Partial<Drawing>) => onChange({ ...drawing, ...part });

  function draw(from: Point, to: Point) {
    if (isSlip(from, to)) return;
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
      className={`${frames.drawable} ${classes.board}`}
      style={{ width: `min(100%, ${62 * aspect}vh)`, aspectRatio: aspect }}
      onPointerDown={(event) => grab(event, draw)}
      {...listeners}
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
          (way) => onChange(nudged(box, way, event)),
          () => onChange(null),
        )
      }
    >
      <CornerHandles box={box} grab={grab} onChange={onChange} />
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
  const [x1, y1, x2, y2] = line.flat().map((share) => `${100 * share}%`);
  const ends = { x1, y1, x2, y2 };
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
          <Handle
            key={place}
            role="group"
            tabIndex={0}
            aria-label={`${place ? "End" : "Start"} of the known length: ${where}`}
            data-kind="line"
            at={[x, y]}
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
