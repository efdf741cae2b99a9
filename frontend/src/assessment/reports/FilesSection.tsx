import { Anchor, Button } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { lazy, type ReactNode, Suspense } from "react";
import { Link } from "react-router";

import { api } from "@/core/api/client";
import type { Duplicate, RecordingReport, SkillReport, VideoReport } from "@/core/api/schema";
import { useMe } from "@/core/auth/me";
import { JobStatus } from "@/core/jobs/JobStatus";
import { confirm } from "@/core/ui/dialogs";
import { Waiting } from "@/core/ui/Loaded";
import { Notice } from "@/core/ui/Notice";
import { RowButton } from "@/core/ui/RowButton";
import { Section } from "@/core/ui/Section";
import { ChangeReading, OtherRecordings, ReadingHelp } from "@/glove/recordings/ReadingHelp";
import { FileCard } from "@/sessions/files/FileCard";

const UploadForm = lazy(async () => ({
  default: (await import("@/video/uploads/UploadForm")).UploadForm,
}));

export function FilesSection({
  report: { session, recordings, videos, glove },
}: {
  report: SkillReport;
}) {
  const { isStaff } = useMe();
  const [adding, { open, close }] = useDisclosure();
  return (
    <Section
      title="Files"
      lead={
        session.status === "empty"
          ? "This session has no files yet."
          : "Originals are kept as they were uploaded."
      }
      actions={
        isStaff &&
        !adding && (
          <Button size="xs" variant="default" onClick={open}>
            Add files
          </Button>
        )
      }
    >
      {recordings.map((recording) => (
        <RecordingCard key={recording.id} recording={recording} />
      ))}
      {isStaff && recordings.length > 0 && <OtherRecordings recordings={recordings} />}
      {videos.map((video) => (
        <VideoCard key={video.id} video={video} />
      ))}
      {glove.job && <JobStatus job={glove.job} />}
      {adding && (
        <Suspense fallback={<Waiting />}>
          <UploadForm
            sessionId={() => Promise.resolve(session.id)}
            onDone={close}
            onClose={close}
          />
        </Suspense>
      )}
    </Section>
  );
}

function RecordingCard({ recording }: { recording: RecordingReport }) {
  const { isStaff } = useMe();
  const { id, name, size, device_name, questions, jobs, duplicate_of } = recording;
  // Trying again cannot help while a question is open, and the question is the failure's cause.
  const awaitsAnswer = questions.some(({ required }) => required);
  const deletion = api.useMutation("delete", "/api/v1/recordings/{recording_id}");
  return (
    <FileCard
      kind="recording"
      name={name}
      size={size}
      detail={device_name && `Read as ${device_name}`}
      actions={
        <>
          {isStaff && <ChangeReading recording={recording} />}
          <Download href={`/api/v1/recordings/${id}/original`}>Download</Download>
          {isStaff && (
            <Delete
              name={name}
              onConfirm={() => deletion.mutate({ params: { path: { recording_id: id } } })}
            />
          )}
        </>
      }
    >
      {jobs
        .filter(({ state }) => state !== "failed" || !awaitsAnswer)
        .map((job) => (
          <JobStatus key={job.id} job={job} />
        ))}
      <ReadingHelp recording={recording} />
      {duplicate_of && <DuplicateNote of={duplicate_of} />}
    </FileCard>
  );
}

function VideoCard({
  video: { id, name, size, camera, playable, jobs, duplicate_of },
}: {
  video: VideoReport;
}) {
  const { isStaff, isAdmin } = useMe();
  const deletion = api.useMutation("delete", "/api/v1/videos/{video_id}");

  return (
    <FileCard
      kind="video"
      name={name}
      size={size}
      detail={camera.name}
      actions={
        <>
          {(isAdmin || playable) && (
            <Download href={`/api/v1/videos/${id}/${isAdmin ? "original" : "playback"}`}>
              {isAdmin ? "Download the original" : "Download the playback copy"}
            </Download>
          )}
          {isStaff && (
            <Delete
              name={name}
              onConfirm={() => deletion.mutate({ params: { path: { video_id: id } } })}
            />
          )}
        </>
      }
    >
      {jobs.map((job) => (
        <JobStatus key={job.id} job={job} />
      ))}
      {duplicate_of && <DuplicateNote of={duplicate_of} />}
    </FileCard>
  );
}

function Download({ href, children }: { href: string; children: ReactNode }) {
  return (
    <Button component="a" href={href} download variant="subtle" size="compact-sm">
      {children}
    </Button>
  );
}

function Delete({ name, onConfirm }: { name: string; onConfirm: () => void }) {
  const question = {
    title: `Delete ${name}?`,
    consequence: "The file goes to the bin, and can be restored for 30 days.",
    action: "Delete file",
    destructive: true,
  };
  return (
    <RowButton of={name} color="red" onClick={() => confirm(question, onConfirm)}>
      Delete
    </RowButton>
  );
}

function DuplicateNote({ of }: { of: Duplicate }) {
  return (
    <Notice tone="warning">
      The same content was uploaded before, as{" "}
      <Anchor component={Link} to={`/sessions/${of.session_id}`} underline="always" inherit>
        {of.name}
      </Anchor>
      . Check that this is the right file.
    </Notice>
  );
}
