import { type PointerEvent, type RefObject, useRef } from "react";

import { inside, type Point } from "./boxes";

/** Starts a drag, which `follow` hears of until the pointer is let go. */
export type Grab = (event: PointerEvent, follow: (from: Point, to: Point) => void) => void;

/** So short a drag on the picture is a slip of the hand, and draws nothing. */
export const isSlip = (from: Point, to: Point) =>
  Math.hypot(to[0] - from[0], to[1] - from[1]) < 0.02;

/** Drags on a picture, in shares of it. `listeners` go on the picture's element. */
export function useDragging(picture: RefObject<HTMLElement | null>) {
  const drag = useRef<(to: Point) => void>(null);

  function pointOf({ clientX, clientY }: PointerEvent): Point {
    const { left, top, width, height } = picture.current!.getBoundingClientRect();
    return inside([(clientX - left) / width, (clientY - top) / height]);
  }

  const grab: Grab = (event, follow) => {
    event.stopPropagation();
    picture.current!.setPointerCapture(event.pointerId);
    const from = pointOf(event);
    drag.current = (to) => follow(from, to);
  };
  const listeners = {
    onPointerMove: (event: PointerEvent) => drag.current?.(pointOf(event)),
    onLostPointerCapture: () => (drag.current = null),
  };
  return { grab, listeners };
}
