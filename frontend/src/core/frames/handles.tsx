import type { ComponentProps } from "react";

import { between, type Box, type Point } from "./boxes";
import type { Grab } from "./dragging";
import classes from "./frames.module.css";

const CORNERS: Point[] = [
  [0, 0],
  [1, 0],
  [0, 1],
  [1, 1],
];

export function Handle({ at: [x, y], ...rest }: ComponentProps<"span"> & { at: Point }) {
  return (
    <span
      {...rest}
      className={classes.handle}
      style={{ left: `${100 * x}%`, top: `${100 * y}%` }}
    />
  );
}

interface Props {
  box: Box;
  grab: Grab;
  onChange: (box: Box) => void;
}

/** For inside a `FrameBox`. Dragging one leaves the opposite corner where it is. */
export function CornerHandles({ box, grab, onChange }: Props) {
  return CORNERS.map(([x, y]) => {
    const opposite: Point = [x ? box[0] : box[2], y ? box[1] : box[3]];
    return (
      <Handle
        key={`${x}${y}`}
        at={[x, y]}
        onPointerDown={(event) => grab(event, (_, to) => onChange(between(opposite, to)))}
      />
    );
  });
}
