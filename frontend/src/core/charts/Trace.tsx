import { extent } from "d3-array";
import { scaleLinear } from "d3-scale";
import { line } from "d3-shape";
import { useMemo } from "react";

interface Props {
  times: number[];
  values: (number | null)[];
  x: (time: number) => number;
  /** Of the lane, whose top is left free for its name. */
  height: number;
  colour: string;
  /** Draws from zero to this, so that lanes can be compared. Otherwise the values fill the lane. */
  highest?: number;
}

/** One signal over time, with a break wherever it has no value. */
export function Trace({ times, values, x, height, colour, highest }: Props) {
  const path = useMemo(() => {
    const [low = 0, high = 1] = highest ? [0, highest] : extent(values, (value) => value);
    const y = scaleLinear([low, high], [height - 4, 17]).clamp(true);
    const draw = line<number | null>(
      (_, row) => x(times[row]!),
      (value) => y(value!),
    );
    return draw.defined((value) => value !== null)(values) ?? "";
  }, [times, values, x, height, highest]);
  return <path d={path} fill="none" stroke={colour} strokeWidth={1.2} strokeLinejoin="round" />;
}
