import type { CommentOutput, VideoAnalysis, VideoTimeline } from "@/core/api/schema";
import { across, type Link, reversed } from "@/core/replay/sync";
import type { VideoClock } from "@/core/replay/videoClock";
import { formatNumber } from "@/core/ui/format";

/** Going back skips a mark that has only just been passed, as a music player's button does. */
const JUST_PASSED_S = 0.5;

export const MARK_KINDS = {
  pause: "Pause",
  camera: "Camera moved",
  trim: "Start and end",
  stitch: "End of a stitch",
  comment: "Comment",
};

/** Something on the timeline that can be gone to. */
export interface Mark {
  kind: keyof typeof MARK_KINDS;
  time: number;
  end?: number;
  label: string;
}

/** Those made on another camera are shown too, once its offset is known. */
export function commentMarks(
  comments: CommentOutput[],
  linkTo: (videoId: string) => Link | undefined,
): Mark[] {
  return comments.flatMap(({ video_id, time_s, text }) => {
    const link = video_id && linkTo(video_id);
    if (!link || time_s === null) return [];
    return { kind: "comment", time: across(reversed(link), time_s), label: text };
  });
}

export function measuredMarks(result?: VideoAnalysis, timeline?: VideoTimeline): Mark[] {
  const spans = (kind: Mark["kind"], all: [number, number][] = []) =>
    all.map(([time, end]) => ({
      kind,
      time,
      end,
      label: `${MARK_KINDS[kind]} for ${formatNumber(end - time)} s`,
    }));
  return [...spans("pause", timeline?.pauses_s), ...spans("camera", result?.camera_moves_s)];
}

export function taskMarks(task: (number | undefined)[], stitches: number[]): Mark[] {
  return [
    ...task.flatMap((time, place): Mark[] =>
      time === undefined
        ? []
        : [{ kind: "trim", time, label: `Task ${place ? "ends" : "starts"}` }],
    ),
    ...stitches.map((time, place): Mark => ({
      kind: "stitch",
      time,
      label: `Stitch ${place + 1} ends`,
    })),
  ];
}

export function goToMark(clock: VideoClock, marks: Mark[], direction: 1 | -1) {
  const times = marks.map(({ time }) => time).sort((a, b) => a - b);
  const slack = clock.playing ? JUST_PASSED_S : 0.01;
  const time =
    direction > 0
      ? times.find((each) => each > clock.time + 0.01)
      : (times.findLast((each) => each < clock.time - slack) ?? 0);
  if (time !== undefined) clock.seek(time);
}
