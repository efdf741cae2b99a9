import { type Clock, useClock } from "./clock";

interface Props {
  clock: Clock;
  x: (time: number) => number;
  height: number;
}

export function Cursor({ clock, x, height }: Props) {
  const left = x(useClock(clock, ({ time }) => time));
  return (
    <line x1={left} x2={left} y2={height} stroke="#c2410c" strokeWidth={2} pointerEvents="none" />
  );
}
