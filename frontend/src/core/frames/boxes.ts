import { clamp } from "@mantine/hooks";

/** x1, y1, x2 and y2, as shares of the picture. */
export type Box = [number, number, number, number];
export type Point = [number, number];

const SMALLEST = 0.02;

export const NEW_BOX: Box = [0.4, 0.4, 0.6, 0.6];

/** The way that each arrow key points. */
export const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export const inside = ([x, y]: Point): Point => [clamp(x, 0, 1), clamp(y, 0, 1)];

/** What an arrow key does to a box: it moves by a hundredth of the picture, or resizes with Shift. */
export function nudged(box: Box, [right, down]: Point, { shiftKey }: { shiftKey: boolean }) {
  return (shiftKey ? resized : moved)(box, [right / 100, down / 100]);
}

export function moved([x1, y1, x2, y2]: Box, [right, down]: Point): Box {
  const [dx, dy] = [clamp(right, -x1, 1 - x2), clamp(down, -y1, 1 - y2)];
  return between([x1 + dx, y1 + dy], [x2 + dx, y2 + dy]);
}

/** Moves the bottom right corner. */
function resized([x1, y1, x2, y2]: Box, [right, down]: Point): Box {
  return between([x1, y1], [Math.max(x2 + right, x1), Math.max(y2 + down, y1)]);
}

/** The box with these opposite corners, inside the picture and large enough to be picked again. */
export function between([ax, ay]: Point, [bx, by]: Point): Box {
  const [x1, x2] = span(ax, bx);
  const [y1, y2] = span(ay, by);
  return [x1, y1, x2, y2];
}

function span(a: number, b: number): Point {
  const low = clamp(Math.min(a, b), 0, 1 - SMALLEST);
  return [low, Math.min(Math.max(a, b, low + SMALLEST), 1)];
}
