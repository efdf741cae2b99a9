import type { VideoReport } from "@/core/api/schema";
import { JobStatus } from "@/core/jobs/JobStatus";
import { gaveUp } from "@/core/jobs/states";
import { Notice } from "@/core/ui/Notice";

/** Stands in for the player of a video that has no playback copy. */
export function PendingCopy({ video: { jobs, camera } }: { video: VideoReport }) {
  const copying = jobs.find(({ kind }) => kind === "copy_video");
  // A change of masks deletes the copies' jobs, and then gives one video at a time a new one.
  if (!copying) {
    return (
      <Notice title="This video is waiting for a new playback copy">
        Its copy was withdrawn, as happens when the masks of {camera.name} change. Copies are made
        again one at a time, the newest first. The figures below do not depend on masks.
      </Notice>
    );
  }
  if (gaveUp(copying)) {
    return (
      <Notice tone="warning">
        This video has no playback copy. <a href="#files">See the cause beside the file</a>.
      </Notice>
    );
  }
  if (copying.state !== "done") return <JobStatus job={copying} />;
  return <Notice>This video is masked, so it can be watched once its hands are tracked.</Notice>;
}
