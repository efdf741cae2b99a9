import type { VideoReport } from "@/api/schema";
import { isLive } from "@/jobs/states";

export const trackingJobs = ({ jobs }: VideoReport) =>
  jobs.filter((job) => job.kind === "track_video" && isLive(job));
