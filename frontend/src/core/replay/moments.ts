import { useEffect, useEffectEvent } from "react";

import type { Moment } from "@/core/api/schema";

export type Place = Pick<Moment, "file_id" | "time_s">;

const listeners = new Set<(place: Place) => void>();

/** Asks whichever player on the page holds the file to play from that time. */
export function showMoment(place: Place) {
  listeners.forEach((listener) => listener(place));
}

export function useMoments(show: (place: Place) => void) {
  const onMoment = useEffectEvent(show);
  useEffect(() => {
    const listener = (place: Place) => onMoment(place);
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }, []);
}
