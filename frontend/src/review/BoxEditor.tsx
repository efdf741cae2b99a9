import { type PointerEvent, type RefObject, useRef, useState } from "react";

import { FrameBox } from "@/refinements/FrameBox";
import frames from "@/refinements/frames.module.css";

import { between, type Box, moved, type Point } from "./boxes";
import classes from "./review.module.css";

/** A shorter drag on the picture is a slip of the hand, and draws nothing. */
const SHORTEST_DRAG = 0.02;
const CORNERS: Point[] = [
  [0, 0],
  [1, 0],
  [0, 1],
  [1, 1],
];

interface Props {
  ref: RefObject<HTMLDivElement | null>;
  picture: string;
  boxes: Box[];
  chosen: number;
  onChoose: (place: number) => void;
  /** A place past the last box adds one. */
  onChange: (place: number, box: Box) => void;
}

export function BoxEditor({ ref, picture, boxes, chosen, onChoose, onChange }: Props) {
  const [aspect, setAspect] = useState(4 / 3);
  const drag = useRef<(to: Point) => void>(null);

  function pointOf({ clientX, clientY }: PointerEvent): Point {
    const { left, top, width, height } = ref.current!.getBoundingClientRect();
    return [(clientX - left) / width, (clientY - top) / height];
  }

  function begin(event: PointerEvent, place: number, shape: (from: Point, to: Point) => Box) {
    event.stopPropagation();
    ref.current!.setPointerCapture(event.pointerId);
    const from = pointOf(event);
    const drawing = place === boxes.length;
    if (!drawing) onChoose(place);
    drag.current = (to) => {
      if (drawing && Math.hypot(to[0] - from[0], to[1] - from[1]) < SHORTEST_DRAG) return;
      onChange(place, shape(from, to));
    };
  }

  return (
    <div
      ref={ref}
      role="application"
      aria-label="Box editor"
      tabIndex={0}
      className={`${frames.frame} ${classes.editor}`}
      style={{ width: `min(100%, ${58 * aspect}vh)`, aspectRatio: aspect }}
      onPointerDown={(event) => begin(event, boxes.length, between)}
      onPointerMove={(event) => drag.current?.(pointOf(event))}
      onLostPointerCapture={() => (drag.current = null)}
    >
      <img
        key={picture}
        src={picture}
        alt="The frame to correct"
        draggable={false}
        onLoad={({ currentTarget: image }) => setAspect(image.naturalWidth / image.naturalHeight)}
      />
      {boxes.map((box, place) => (
        <FrameBox
          key={place}
          corners={box}
          label={`Hand ${place + 1}`}
          colour={place === chosen ? "#ffe066" : "#63e6be"}
          onPointerDown={(event) =>
            begin(event, place, (from, to) => moved(box, [to[0] - from[0], to[1] - from[1]]))
          }
        >
          {place === chosen &&
            CORNERS.map(([x, y]) => {
              const opposite: Point = [x ? box[0] : box[2], y ? box[1] : box[3]];
              return (
                <span
                  key={`${x}${y}`}
                  className={classes.handle}
                  style={{ left: `${100 * x}%`, top: `${100 * y}%` }}
                  onPointerDown={(event) => begin(event, place, (_, to) => between(opposite, to))}
                />
              );
            })}
        </FrameBox>
      ))}
    </div>
  );
}
