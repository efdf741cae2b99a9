import { useState } from "react";

import { api } from "@/core/api/client";
import type { SkillReport } from "@/core/api/schema";
import { useMoments } from "@/core/replay/moments";
import { across, type Link } from "@/core/replay/sync";
import { VideoClock } from "@/core/replay/videoClock";

export type ActiveVideo = ReturnType<typeof useActiveVideo>;

/** Which of a session's videos is on show, its clock, and how the other files' times relate. */
export function useActiveVideo({ session, videos, recordings }: SkillReport) {
  const [{ chosenId, clock }, setChosen] = useState(() => ({
    chosenId: "",
    clock: new VideoClock(),
  }));
  const choices = videos.filter(({ playable, tracking }) => playable || tracking);
  const video =
    choices.find(({ id }) => id === chosenId) ?? choices.find(({ counts }) => counts) ?? choices[0];
  const related = video !== undefined && videos.length + recordings.length > 1;
  const { data } = api.useQuery(
    "get",
    "/api/v1/sessions/{session_id}/alignment",
    { params: { path: { session_id: session.id } } },
    { enabled: related },
  );
  const alignment = related ? data : undefined;

  const startOf = (id: string) =>
    id === alignment?.reference_id
      ? 0
      : (alignment?.files.find(({ file_id }) => file_id === id)?.offset_s ?? null);
  const factorOf = (fileId: string) =>
    videos.find(({ id }) => id === fileId)?.corrections.speed_factor ?? 1;

  /** From the video on show to a file of the session, if the offset is known. */
  function linkTo(fileId: string): Link | undefined {
    if (!video) return undefined;
    if (fileId === video.id) return { shift: 0, rate: 1 };
    const [ours, theirs] = [startOf(video.id), startOf(fileId)];
    if (ours === null || theirs === null) return undefined;
    const factor = factorOf(fileId);
    return { shift: (ours - theirs) / factor, rate: factorOf(video.id) / factor };
  }

  /** Another camera takes over at the same moment. */
  function choose(id: string) {
    if (id === video?.id) return clock;
    const [next, link] = [new VideoClock(), linkTo(id)];
    if (link) next.seek(across(link, clock.time));
    if (link && clock.playing) next.play();
    setChosen({ chosenId: id, clock: next });
    return next;
  }

  useMoments(({ file_id, time_s }) => {
    if (!choices.some(({ id }) => id === file_id)) return;
    clock.reveal();
    const chosen = choose(file_id);
    chosen.seek(time_s);
    chosen.play();
  });

  return { video, choices, clock, alignment, linkTo, choose };
}
