import { type RefObject, useState } from "react";

import { between, type Box, moved, type Point } from "@/core/frames/boxes";
import { isSlip, useDragging } from "@/core/frames/dragging";
import { FrameBox } from "@/core/frames/FrameBox";
import frames from "@/core/frames/frames.module.css";
import { CornerHandles } from "@/core/frames/handles";

import classes from "./review.module.css";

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
  const { grab, listeners } = useDragging(ref);

  function draw(from: Point, to: Point) {
    if (!isSlip(from, to)) onChange(boxes.length, between(from, to));
  }

  return (
    <div
      ref={ref}
      role="application"
      aria-label="Box editor"
      tabIndex={0}
      className={`${frames.drawable} ${classes.editor}`}
      style={{ width: `min(100%, ${58 * aspect}vh)`, aspectRatio: aspect }}
      onPointerDown={(event) => grab(event, draw)}
      {...listeners}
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
          onPointerDown={(event) => {
            onChoose(place);
            grab(event, (from, to) =>
              onChange(place, moved(box, [to[0] - from[0], to[1] - from[1]])),
            );
          }}
        >
          {place === chosen && (
            <CornerHandles box={box} grab={grab} onChange={(box) => onChange(place, box)} />
          )}
        </FrameBox>
      ))}
    </div>
  );
}
