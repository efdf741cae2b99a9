import { type Clock, useClock } from "./clock";

interface Props {
  clock: Clock;
  x: (time: number) => number;
  height: number;
}

export function Cursor({ clock, x, height }: Props) {
  const left = useClock(clock, ({ time }) => Math.round(x(time) * 2) / 2);
  return (
    <line x1={left} x2={left} y2={height} stroke="#c2410c" strokeWidth={2} pointerEvents="none" />
  );
}
