import { clamp } from "@mantine/hooks";
import { useEffect, useState } from "react";

import type { ReplayClock } from "@/replay/clock";

const NARROWEST_S = 1;

export interface Span {
  start_s: number;
  end_s: number;
}

export type Zoom = ReturnType<typeof useZoom>;

function spanAround(centre: number, wanted: number, duration: number): Span {
  const width = Math.min(Math.max(wanted, NARROWEST_S), duration);
  const start_s = clamp(centre - width / 2, 0, duration - width);
  return { start_s, end_s: Math.min(start_s + width, duration) };
}

/** The stretch of time that the plot shows. It turns the page when the replay leaves it. */
export function useZoom(clock: ReplayClock) {
  const { duration } = clock;
  const [span, setSpan] = useState<Span>({ start_s: 0, end_s: duration });
  const width = span.end_s - span.start_s;

  useEffect(
    () =>
      clock.subscribe(() =>
        setSpan((shown) => {
          if (shown.start_s <= clock.time && clock.time <= shown.end_s) return shown;
          const width = shown.end_s - shown.start_s;
          return spanAround(clock.time + width * 0.4, width, clock.duration);
        }),
      ),
    [clock],
  );

  return {
    span,
    isWhole: width >= duration,
    by: (factor: number) => setSpan(spanAround(clock.time, width / factor, duration)),
    around: ({ start_s, end_s }: Span) =>
      setSpan(spanAround((start_s + end_s) / 2, (end_s - start_s) * 1.6, duration)),
    reset: () => setSpan({ start_s: 0, end_s: duration }),
  };
}
