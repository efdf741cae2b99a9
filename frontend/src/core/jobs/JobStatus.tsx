import { Button, Group } from "@mantine/core";

import { api } from "@/core/api/client";
import type { JobOutput } from "@/core/api/schema";
import { useMe } from "@/core/auth/me";
import { Notice } from "@/core/ui/Notice";
import { ProgressBar } from "@/core/ui/ProgressBar";

import { useJobProgress } from "./events";
import { isLive } from "./states";

const WORK: Record<JobOutput["kind"], string> = {
  read_recording: "Reading the file",
  assess_session: "Measuring the movement",
  copy_video: "Preparing playback",
  annotate_video: "Drawing the hands on the video",
  track_video: "Tracking the hands",
  train_model: "Training and validating",
  score_task: "Scoring the sessions",
  refine_cycle: "Running the cycle",
  build_dataset: "Preparing the dataset",
  import_checkpoint: "Importing the detector",
  pretrain_detector: "Pre-training",
  compare_detectors: "Scoring the detectors",
  fill_demo: "Simulating the lab",
};

interface Props {
  job: JobOutput;
  stoppable?: boolean;
}

/** A job's progress, or why it ended early. A job that is done shows nothing. */
export function JobStatus({ job, stoppable }: Props) {
  const { isStaff } = useMe();
  const progress = useJobProgress(job);
  const retry = api.useMutation("post", "/api/v1/jobs/{job_id}/retry");
  const cancel = api.useMutation("post", "/api/v1/jobs/{job_id}/cancel");
  const thisJob = { params: { path: { job_id: job.id } } };
  const work = WORK[job.kind];

  if (job.state === "done") return null;
  if (isLive(job)) {
    return (
      <Group wrap="nowrap">
        <ProgressBar
          label={job.state === "queued" ? `${work}: waiting for its turn` : work}
          share={progress}
        />
        {stoppable && (
          <Button
            size="xs"
            variant="default"
            loading={cancel.isPending}
            onClick={() => cancel.mutate(thisJob)}
          >
            Stop
          </Button>
        )}
      </Group>
    );
  }
  const failed = job.state === "failed";
  const actions = isStaff && (
    <Button
      size="xs"
      variant="default"
      loading={retry.isPending}
      onClick={() => retry.mutate(thisJob)}
    >
      {failed ? "Retry" : "Resume"}
    </Button>
  );
  return (
    <Notice
      tone={failed ? "error" : "warning"}
      title={`${work} ${failed ? "failed" : "was stopped"}`}
      actions={actions}
    >
      {job.error ?? "Resuming starts this step again."}
    </Notice>
  );
}
