import { Button, CloseButton, Group, NativeSelect, Text } from "@mantine/core";
import type { UseQueryResult } from "@tanstack/react-query";

import { formatCount, formatNumber } from "@/core/ui/format";
import { Notice } from "@/core/ui/Notice";
import { ProgressBar } from "@/core/ui/ProgressBar";
import { type Preview, previewOfFile, useDevices } from "@/glove/devices/previews";
import { openReadingDialog } from "@/glove/devices/ReadingDialog";
import { countSensors } from "@/glove/devices/sensors";
import { FileCard } from "@/sessions/files/FileCard";
import { cameraOptions } from "@/video/cameras/options";
import { useCameras } from "@/video/cameras/queries";

import type { QueuedFile, UploadQueue } from "./queue";

interface Props {
  entry: QueuedFile;
  preview: UseQueryResult<Preview>;
  queue: UploadQueue;
  locked: boolean;
}

export function QueuedFileCard(props: Props) {
  const { entry, queue, locked } = props;
  const { key, file, kind, state, refusal } = entry;
  const editable = !locked && state !== "attached";
  const Settings = kind === "video" ? CameraChoice : ReadingSummary;
  return (
    <FileCard
      kind={kind}
      name={file.name}
      size={file.size}
      actions={
        editable && (
          <CloseButton aria-label={`Remove ${file.name}`} onClick={() => queue.remove(key)} />
        )
      }
    >
      {refusal ? <Notice tone="error">{refusal}</Notice> : editable && <Settings {...props} />}
      {state === "sending" && <ProgressBar label="Sending" share={entry.share} />}
      {state === "attached" && <ProgressBar label="Uploaded" share={1} />}
      {state === "failed" && <Notice tone="error">{entry.failure}</Notice>}
    </FileCard>
  );
}

function CameraChoice({ entry, queue }: Props) {
  return (
    <NativeSelect
      label="Camera set-up"
      maw={320}
      data={cameraOptions(useCameras().data)}
      value={entry.cameraId ?? ""}
      onChange={(event) => queue.change(entry.key, { cameraId: event.target.value })}
    />
  );
}

function ReadingSummary({
  entry: { key, file, deviceId },
  preview: { data, error },
  queue,
}: Props) {
  const devices = useDevices();
  if (!data && !error)
    return (
      <Text size="sm" c="dimmed">
        Looking at the first lines…
      </Text>
    );

  const readBy = deviceId ?? data?.found ?? null;
  const dialog = {
    source: previewOfFile(file),
    deviceId: readBy,
    // Sent with no device, the file would be read by whichever has its columns.
    needsDevice: readBy !== null,
    onChosen: (id: string | null) => queue.chooseDevice(key, id),
  };
  const buttons = (label: string) => (
    <Button size="xs" variant="default" onClick={() => openReadingDialog(file.name, dialog)}>
      {label}
    </Button>
  );

  if (!data) {
    return (
      <Notice
        tone="error"
        title="This file cannot be read as it is"
        actions={buttons("Choose a device")}
      >
        {error?.detail}
      </Notice>
    );
  }
  if (data.questions.length) {
    return (
      <Notice tone="warning" title="This file needs one answer" actions={buttons("Answer")}>
        {data.questions.map(({ message }) => message).join(" ")}
      </Notice>
    );
  }
  const sensors = formatCount(countSensors(data.device.columns), "sensor");
  const device = devices.find(({ id }) => id === readBy);
  return (
    <Group gap="xs">
      <Text size="sm" flex="1 1 14rem">
        {sensors}
        {data.rate_hz && ` at ${formatNumber(data.rate_hz)} Hz`}
        {device && `, read as ${device.name}`}. {data.warnings.join(" ")}
      </Text>
      {buttons("Check the reading")}
    </Group>
  );
}
