import { clamp } from "@mantine/hooks";
import { useEffect, useMemo, useState } from "react";

import { type Clock, useClock } from "./clock";

const NARROWEST_S = 1;

export interface Span {
  start_s: number;
  end_s: number;
}

export type Zoom = ReturnType<typeof useZoom>;

/** Undefined stands for the whole, whose length a video tells only once it has loaded. */
function spanAround(centre: number, wanted: number, duration: number): Span | undefined {
  const width = Math.max(wanted, NARROWEST_S);
  if (width >= duration - 1e-6) return undefined;
  const start_s = clamp(centre - width / 2, 0, duration - width);
  return { start_s, end_s: Math.min(start_s + width, duration) };
}

/** The stretch of time that a plot shows. It turns the page when the replay leaves it. */
export function useZoom(clock: Clock) {
  const duration = useClock(clock, ({ duration }) => (duration < Infinity ? duration : 0));
  const [part, setPart] = useState<Span>();
  const span = useMemo(() => part ?? { start_s: 0, end_s: duration }, [part, duration]);

  useEffect(
    () =>
      clock.subscribe(() =>
        setPart((shown) => {
          if (!shown || (shown.start_s <= clock.time && clock.time <= shown.end_s)) return shown;
          const width = shown.end_s - shown.start_s;
          return spanAround(clock.time + width * 0.4, width, clock.duration);
        }),
      ),
    [clock],
  );

  return {
    span,
    isWhole: !part,
    by: (factor: number) =>
      setPart(spanAround(clock.time, (span.end_s - span.start_s) / factor, duration)),
    around: ({ start_s, end_s }: Span) =>
      setPart(spanAround((start_s + end_s) / 2, (end_s - start_s) * 1.6, duration)),
    reset: () => setPart(undefined),
  };
}
