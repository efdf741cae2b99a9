import { useQuery } from "@tanstack/react-query";
import { bisectRight } from "d3-array";

import { http } from "@/core/api/client";
import type { TrackWindow, VideoReport, VideoTimeline } from "@/core/api/schema";
import { useClock } from "@/core/replay/clock";
import { usePreviousData } from "@/core/replay/previousData";
import { SAME_S, type VideoClock } from "@/core/replay/videoClock";
import { useWindow, windowAt } from "@/core/replay/windows";

/** Windows overlap by this much, so that a trail or a step never needs two of them. */
const MARGIN_S = 3;
/** Tracking may have ended early, and its last boxes must not stay on the rest of the video. */
const FARTHEST_S = 0.5;
/** The step where the frames' times are not known. */
const USUAL_FRAME_S = 1 / 30;

export type Box = [left: number, top: number, right: number, bottom: number];

export const centreOf = ([left, top, right, bottom]: Box) =>
  [(left + right) / 2, (top + bottom) / 2] as const;

/** The frames around the clock's time. They stay while the video is measured again. */
export function useTracks({ id, tracking }: VideoReport, clock: VideoClock) {
  const window = useClock(clock, ({ time }) => windowAt(time));
  const { data } = useWindow(window, {
    key: ["tracks", tracking?.id ?? "none"],
    duration: tracking?.result.info.duration_s ?? 0,
    fetch: async ({ start_s, end_s }) => {
      if (!tracking) return { data: undefined };
      const query = { start_s: Math.max(start_s - MARGIN_S, 0), end_s: end_s + MARGIN_S };
      const params = { path: { video_id: id }, query };
      return await http.GET("/api/v1/videos/{video_id}/tracks", { params });
    },
  });
  const held = usePreviousData(data as TrackWindow | undefined, id);
  return tracking ? held : undefined;
}

export function useTimeline({ id, tracking }: VideoReport) {
  const params = { path: { video_id: id } };
  const { data } = useQuery({
    queryKey: ["timeline", tracking?.id],
    queryFn: async () => (await http.GET("/api/v1/videos/{video_id}/timeline", { params })).data,
    enabled: tracking !== null,
    staleTime: "static",
  });
  const held = usePreviousData(data as VideoTimeline | undefined, id);
  return tracking ? held : undefined;
}

/** The frame that is on screen at a time, which is the last to have begun; -1 if there is none. */
export function frameAt({ time_s }: TrackWindow, time: number) {
  const frame = bisectRight(time_s, time + SAME_S) - 1;
  return frame === time_s.length - 1 && time - time_s[frame]! > FARTHEST_S ? -1 : frame;
}

export function stepFrame(clock: VideoClock, direction: 1 | -1, tracks?: TrackWindow) {
  const frame = tracks ? frameAt(tracks, clock.time) : -1;
  const begins = frame < 0 ? undefined : tracks?.time_s[frame + direction];
  clock.pause();
  // Sent to the very start of a frame, a browser may round down and show the one before.
  clock.seek(begins === undefined ? clock.time + direction * USUAL_FRAME_S : begins + SAME_S);
}
