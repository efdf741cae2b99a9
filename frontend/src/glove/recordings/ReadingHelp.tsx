import { Button } from "@mantine/core";

import { api } from "@/core/api/client";
import type { RecordingReport } from "@/core/api/schema";
import { useMe } from "@/core/auth/me";
import { Notice } from "@/core/ui/Notice";
import { RowButton } from "@/core/ui/RowButton";
import { unlessUnsaved } from "@/core/ui/unsaved";
import { previewOfRecording, useDevices } from "@/glove/devices/previews";
import { openReadingDialog } from "@/glove/devices/ReadingDialog";
import { Rereading } from "@/glove/devices/Rereading";
import { faultySensors } from "@/glove/devices/sensors";

interface Props {
  recording: RecordingReport;
}

/** Opens the dialog, and has the recording read as was chosen there. */
function useReadingDialog({ id, name, device_id }: RecordingReport) {
  const choice = api.useMutation("put", "/api/v1/recordings/{recording_id}/device");
  const readAgain = (device_id: string | null) =>
    choice.mutate({ params: { path: { recording_id: id } }, body: { device_id } });
  const dialog = { source: previewOfRecording(id), deviceId: device_id, onChosen: readAgain };
  return (ignoring: string[] = []) =>
    unlessUnsaved(() => openReadingDialog(name, { ...dialog, ignoring }), ["repetitions"]);
}

export function ChangeReading({ recording }: Props) {
  const open = useReadingDialog(recording);
  return (
    <RowButton of={recording.name} onClick={() => open()}>
      Change the reading
    </RowButton>
  );
}

/** What a device would mend in this recording, with the way there for staff. */
export function ReadingHelp({ recording }: Props) {
  const { isStaff } = useMe();
  const open = useReadingDialog(recording);
  const { questions, analysis } = recording;
  const faulty = isStaff && analysis ? faultySensors(analysis.reading) : [];
  const action = (label: string, ignoring?: string[]) =>
    isStaff && (
      <Button size="xs" onClick={() => open(ignoring)}>
        {label}
      </Button>
    );
  return (
    <>
      {questions.length > 0 && (
        <Notice tone="warning" title="This file needs one answer" actions={action("Answer")}>
          {questions.map(({ message }) => message).join(" ")}
          {!isStaff && " An educator can answer."}
        </Notice>
      )}
      {faulty.length > 0 && (
        <Notice
          tone="warning"
          actions={action(faulty.length > 1 ? "Ignore them" : `Ignore ${faulty[0]}`, faulty)}
        >
          {faulty.join(", ")} did not work throughout this recording. If the fault lasts, ignore{" "}
          {faulty.length > 1 ? "them" : "it"} in the device.
        </Notice>
      )}
    </>
  );
}

/** After an answer, the other recordings that it would mend. Only staff may list devices. */
export function OtherRecordings({ recordings }: { recordings: RecordingReport[] }) {
  return useDevices()
    .filter(({ id }) => recordings.some(({ device_id }) => device_id === id))
    .map((device) => <Rereading key={device.id} device={device} brief />);
}
