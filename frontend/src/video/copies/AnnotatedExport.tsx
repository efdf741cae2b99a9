import { Button } from "@mantine/core";
import { IconDownload, IconMovie } from "@tabler/icons-react";

import { api } from "@/core/api/client";
import type { JobOutput, VideoReport } from "@/core/api/schema";
import { useJobProgress } from "@/core/jobs/events";
import { isLive } from "@/core/jobs/states";
import { formatPercent } from "@/core/ui/format";

const SMALL = { size: "xs", variant: "default" };

/** Asks for the video with its hands drawn on, shows how far that has come, and downloads it. */
export function AnnotatedExport({ video }: { video: VideoReport }) {
  const request = api.useMutation("post", "/api/v1/videos/{video_id}/annotated");
  const job = video.jobs.find(({ kind }) => kind === "annotate_video");
  if (!video.tracking) return null;
  if (job && isLive(job)) return <Making job={job} />;
  if (video.has_annotated) {
    return (
      <Button
        {...SMALL}
        component="a"
        href={`/api/v1/videos/${video.id}/annotated`}
        download
        leftSection={<IconDownload size={15} />}
      >
        Annotated video
      </Button>
    );
  }
  return (
    <Button
      {...SMALL}
      leftSection={<IconMovie size={15} />}
      loading={request.isPending}
      onClick={() => request.mutate({ params: { path: { video_id: video.id } } })}
    >
      Make an annotated video
    </Button>
  );
}

function Making({ job }: { job: JobOutput }) {
  const share = useJobProgress(job);
  return (
    <Button {...SMALL} component="span" role="status" leftSection={<IconMovie size={15} />}>
      Annotating: {job.state === "queued" ? "waiting" : formatPercent(share)}
    </Button>
  );
}
