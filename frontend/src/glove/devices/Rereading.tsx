import { Button } from "@mantine/core";

import { api } from "@/core/api/client";
import type { DeviceStatus } from "@/core/api/schema";
import { formatCount } from "@/core/ui/format";
import { Notice } from "@/core/ui/Notice";
import { ProgressBar } from "@/core/ui/ProgressBar";
import { unlessUnsaved } from "@/core/ui/unsaved";

interface Props {
  device: DeviceStatus;
  /** Beside one file, which shows its own progress and failure. */
  brief?: boolean;
}

/** The recordings that are behind a device, and the one button that brings them up to date. */
export function Rereading({ device: { id, name, recordings }, brief }: Props) {
  const { outdated, fitting, failed, in_progress } = recordings;
  const start = api.useMutation("post", "/api/v1/devices/{device_id}/read-again");
  const started = start.data?.recordings.in_progress ?? 0;
  const due = outdated + fitting + failed;

  if (in_progress && (started || !brief)) {
    const total = Math.max(started || recordings.total, in_progress);
    const label = `Reading: ${total - in_progress} of ${formatCount(total, "recording")} done`;
    return <ProgressBar label={label} share={1 - in_progress / total} />;
  }
  if (brief ? due === failed : !due) {
    if (!started || failed) return null;
    return <Notice tone="good">Every recording of {name} is up to date.</Notice>;
  }
  const readAgain = () => start.mutate({ params: { path: { device_id: id } } });
  const were = (count: number) => formatCount(count, "recording was", "recordings were");
  return (
    <Notice
      tone={failed ? "warning" : "info"}
      actions={
        <Button
          size="xs"
          loading={start.isPending}
          onClick={() => unlessUnsaved(readAgain, ["repetitions"])}
        >
          Read {formatCount(due, "recording")} again
        </Button>
      }
    >
      {outdated > 0 && `${were(outdated)} read before ${name} was last changed. `}
      {fitting > 0 && `${were(fitting)} uploaded with the columns of ${name}, but not read by it. `}
      {failed > 0 && `${formatCount(failed, "recording")} could not be read. `}
      Marked repetitions are kept, unless a recording's length changes.
    </Notice>
  );
}
