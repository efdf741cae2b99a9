import { useState } from "react";

import { IN_FORM } from "@/core/api/cache";
import { api } from "@/core/api/client";
import type { VideoReport } from "@/core/api/schema";
import type { VideoClock } from "@/core/replay/videoClock";

/** Marking a stitch this near another is taken to mean that one. */
export const SAME_STITCH_S = 0.3;

export type Corrector = ReturnType<typeof useCorrections>;

/** Each change shows at once and builds on the last, and they are saved in the order made. */
export function useCorrections(video: VideoReport, clock: VideoClock) {
  const { id } = video;
  const [unsaved, setUnsaved] = useState<Record<string, VideoReport["corrections"]>>({});
  const [unsavedSwap, setUnsavedSwap] = useState<Record<string, boolean>>({});
  const inTurn = { ...IN_FORM, scope: { id: "corrections" } };
  const save = api.useMutation("put", "/api/v1/videos/{video_id}/corrections", inTurn);
  const swap = api.useMutation("put", "/api/v1/videos/{video_id}/hands", inTurn);
  const params = { path: { video_id: id } };
  const current = unsaved[id] ?? video.corrections;
  const { start_s, end_s } = current;
  const swapped = unsavedSwap[id] ?? video.hands_swapped;
  const stitches = current.stitches_s.toSorted((a, b) => a - b);
  const now = () => Math.round(clock.time * 1000) / 1000;

  function change(changes: Partial<VideoReport["corrections"]>) {
    const body = { ...current, ...changes };
    setUnsaved({ ...unsaved, [id]: body });
    // Of several calls, only the last one's callback runs.
    save.mutate({ params, body }, { onSettled: () => setUnsaved({}) });
  }

  const removeStitch = (time: number) =>
    change({ stitches_s: stitches.filter((each) => each !== time) });

  return {
    current,
    swapped,
    stitches,
    saving: save.isPending || swap.isPending,
    error: save.error ?? swap.error,
    change,
    removeStitch,
    // An end that the other has crossed goes back to automatic.
    startHere: () => change({ start_s: now(), end_s: end_s && end_s > now() ? end_s : null }),
    endHere: () =>
      change({ start_s: start_s !== null && start_s < now() ? start_s : null, end_s: now() }),
    toggleStitch: () => {
      const marked = stitches.find((each) => Math.abs(each - now()) < SAME_STITCH_S);
      if (marked !== undefined) return removeStitch(marked);
      change({ stitches_s: [...stitches, now()].sort((a, b) => a - b) });
    },
    swapHands: () => {
      setUnsavedSwap({ ...unsavedSwap, [id]: !swapped });
      const body = { swapped: !swapped };
      swap.mutate({ params, body }, { onSettled: () => setUnsavedSwap({}) });
    },
  };
}
