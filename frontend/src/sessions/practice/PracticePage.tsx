import { Box, Button, FileButton, Stack, Text } from "@mantine/core";
import { IconPhoto, IconVideo } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { useNavigate } from "react-router";

import { IN_FORM } from "@/core/api/cache";
import { ProblemError } from "@/core/api/problems";
import type { TaskOutput } from "@/core/api/schema";
import { useMe } from "@/core/auth/me";
import { useAbout } from "@/core/shell/about";
import { saveFile } from "@/core/ui/DownloadButton";
import { Notice } from "@/core/ui/Notice";
import { Page } from "@/core/ui/Page";
import { ProgressBar } from "@/core/ui/ProgressBar";
import { Section } from "@/core/ui/Section";
import { useTransferGuard } from "@/core/uploads/transferGuard";
import { videoLimits } from "@/sessions/files/limits";
import { uploadToSession, sizeError } from "@/sessions/files/upload";
import { today, useSessionMaker } from "@/sessions/sessions/creation";
import { useGuide } from "@/sessions/tasks/queries";
import { RoutedTask } from "@/sessions/tasks/RoutedTask";

import { CameraDrawing, ExampleClip, Instructions } from "./guidance";

export default function PracticePage() {
  return <RoutedTask>{(task) => <Practice task={task} />}</RoutedTask>;
}

function Practice({ task }: { task: TaskOutput }) {
  const { subject_id } = useMe();
  const guide = useGuide(task.id);
  return (
    <Box maw={640} mx="auto">
      <Page
        title={task.name}
        lead="Film an attempt and get your report. It counts as practice, never as a test."
      >
        <Section title="1. What to do">
          <Instructions task={task} />
          {guide?.has_clip && <ExampleClip taskId={task.id} />}
        </Section>
        <Section title="2. Place the camera">
          <CameraDrawing />
          <Text>{task.camera_advice}</Text>
        </Section>
        <Section title="3. Film and send">
          {subject_id ? (
            <Sender subjectId={subject_id} taskId={task.id} />
          ) : (
            <Notice>
              Trainees send their video here. Your account belongs to no subject, so use the Upload
              page.
            </Notice>
          )}
        </Section>
      </Page>
    </Box>
  );
}

function Sender({ subjectId, taskId }: { subjectId: string; taskId: string }) {
  const navigate = useNavigate();
  const about = useAbout();
  const makeSession = useSessionMaker();
  const [share, setShare] = useState(0);
  const transfer = useRef<AbortController>(null);
  useTransferGuard(transfer);
  const send = useMutation({
    ...IN_FORM,
    async mutationFn(file: File) {
      const sessionFile = { file, kind: "video" } as const;
      const refusal = sizeError(sessionFile, about);
      if (refusal)
        throw new ProblemError(413, `${refusal} Film a shorter attempt, or at a lower resolution.`);
      const session = { subject_id: subjectId, task_id: taskId, performed_on: today() };
      transfer.current = new AbortController();
      return uploadToSession(sessionFile, {
        sessionId: async () => (await makeSession(session)).id,
        signal: transfer.current.signal,
        onProgress: setShare,
      }).finally(() => (transfer.current = null));
    },
    onSuccess: ({ session_id }) => navigate(`/sessions/${session_id}`),
  });
  const choose = (file: File | null) => file && send.mutate(file);

  if (send.isPending) {
    return (
      <Stack gap="xs">
        <ProgressBar label="Sending your video" share={share} />
        <Text size="sm" c="dimmed">
          Keep this page open. Your report follows.
        </Text>
        <Button variant="default" onClick={() => transfer.current?.abort()}>
          Pause
        </Button>
      </Stack>
    );
  }
  return (
    <Stack gap="xs">
      {send.isError && (
        <Notice
          tone="error"
          title="Your video has not arrived yet"
          actions={
            <>
              <Button size="xs" onClick={() => choose(send.variables)}>
                Continue sending
              </Button>
              {/* Some phones keep no copy of what they film for a web page. */}
              <Button
                size="xs"
                variant="default"
                onClick={() => saveFile(send.variables.name, send.variables)}
              >
                Save it for later
              </Button>
            </>
          }
        >
          {send.error.detail}
        </Notice>
      )}
      <FileButton accept="video/*" capture="environment" onChange={choose}>
        {(props) => (
          <Button size="lg" leftSection={<IconVideo size={22} />} {...props}>
            Record a video
          </Button>
        )}
      </FileButton>
      <FileButton accept="video/*" onChange={choose}>
        {(props) => (
          <Button size="lg" variant="default" leftSection={<IconPhoto size={22} />} {...props}>
            Choose a video
          </Button>
        )}
      </FileButton>
      {about && (
        <Text size="sm" c="dimmed">
          {videoLimits(about)}
        </Text>
      )}
    </Stack>
  );
}
