import type { VideoReport } from "@/core/api/schema";
import { isLive } from "@/core/jobs/states";

export const trackingJobs = ({ jobs }: VideoReport) =>
  jobs.filter((job) => job.kind === "track_video" && isLive(job));
