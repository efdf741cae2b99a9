import { useState } from "react";

import type { SkillReport, VideoReport } from "@/core/api/schema";
import { gaveUp } from "@/core/jobs/states";

const untrackable = ({ jobs }: VideoReport) =>
  jobs.some((job) => job.kind === "track_video" && gaveUp(job));

function withEarlierFigures(report: SkillReport, earlier: SkillReport): SkillReport {
  const videos = report.videos.map((video) => {
    const before = earlier.videos.find(({ id }) => id === video.id);
    if (!before?.tracking || video.tracking || untrackable(video)) return video;
    const { tracking, metrics, attempt, counts } = before;
    return { ...video, tracking, metrics, attempt, counts };
  });
  const waiting = videos.some((video, place) => video !== report.videos[place]);
  return waiting ? { ...report, videos, feedback: earlier.feedback, skill: earlier.skill } : report;
}

/** A corrected video has no figures until it is measured again. The old ones stand in till then,
 * so that the page does not jump under the hand that is correcting it. */
export function usePreviousFigures(report: SkillReport) {
  const [last, remember] = useState({ report, shown: report });
  if (last.report === report) return last.shown;
  const shown = withEarlierFigures(report, last.shown);
  remember({ report, shown });
  return shown;
}
