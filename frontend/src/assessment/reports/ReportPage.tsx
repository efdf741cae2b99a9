import { Anchor, SimpleGrid, Stack, Text } from "@mantine/core";
import { Link } from "react-router";

import { Curves } from "@/assessment/progress/Curves";
import { useProgress } from "@/assessment/progress/queries";
import { RatingsSection } from "@/assessment/ratings/RatingsSection";
import { api } from "@/core/api/client";
import type { SkillReport } from "@/core/api/schema";
import { useMe } from "@/core/auth/me";
import { JobStatus } from "@/core/jobs/JobStatus";
import { StateBadge } from "@/core/jobs/StateBadge";
import { RefusedPage } from "@/core/shell/errorPages";
import { capitalise, formatDay } from "@/core/ui/format";
import { Loaded } from "@/core/ui/Loaded";
import { Notice } from "@/core/ui/Notice";
import { Page } from "@/core/ui/Page";
import { Section } from "@/core/ui/Section";
import { useRouteId } from "@/core/ui/urlParams";
import { GloveReplay } from "@/glove/recordings/GloveReplay";
import { subjectLabel } from "@/people/subjects/labels";
import { SessionActions } from "@/sessions/sessions/SessionActions";
import { SessionHistory } from "@/sessions/sessions/SessionHistory";
import { useActiveVideo } from "@/video/videos/activeVideo";
import { trackingJobs } from "@/video/videos/jobs";

import { FeedbackSection } from "./FeedbackSection";
import { FilesSection } from "./FilesSection";
import { GloveSection } from "./GloveSection";
import { usePreviousFigures } from "./previousFigures";
import { ScoreSection } from "./ScoreSection";
import { VideoSection } from "./VideoSection";

export default function ReportPage() {
  const { isStaff } = useMe();
  const report = api.useQuery("get", "/api/v1/sessions/{session_id}/report", {
    params: { path: { session_id: useRouteId() } },
  });
  if (report.isLoadingError && [403, 404, 422].includes(report.error.status)) {
    return (
      <RefusedPage>
        {isStaff
          ? "There is no such session. It may have been deleted."
          : "This report does not exist, or is someone else's. You can read only your own."}
      </RefusedPage>
    );
  }
  // The client's types widen pairs, such as a span's two times, to lists.
  return (
    <Loaded query={report}>
      {(data) => <Report key={data.session.id} latest={data as SkillReport} />}
    </Loaded>
  );
}

function Report({ latest }: { latest: SkillReport }) {
  const report = usePreviousFigures(latest);
  const activeVideo = useActiveVideo(report);
  const { isStaff } = useMe();
  const { session, skill, videos, feedback, handedness } = report;
  const progress = useProgress(session.subject.id, session.task.id).data?.[0];
  const tracking = videos.filter((video) => !video.tracking).flatMap(trackingJobs);
  const facts = [
    formatDay(session.performed_on),
    session.kind,
    session.level,
    `${handedness}-handed`,
  ];
  return (
    <Page
      title={`${subjectLabel(session.subject)} · ${session.task.name}`}
      back={{ to: "/", label: "All sessions" }}
      lead={
        <>
          {facts
            .filter((fact) => fact !== null)
            .map(capitalise)
            .join(" · ")}{" "}
          <StateBadge state={session.status} />
        </>
      }
      actions={isStaff && <SessionActions session={session} />}
    >
      {session.status === "failed" && (
        <Notice tone="error">
          Part of this session could not be analysed.{" "}
          <a href="#files">See the cause beside the file</a>.
        </Notice>
      )}
      {tracking.length > 0 && (
        <Notice title="The report fills in as the analysis goes on">
          <Stack gap="xs">
            {tracking.map((job) => (
              <JobStatus key={job.id} job={job} />
            ))}
          </Stack>
        </Notice>
      )}
      <FeedbackSection feedback={feedback} />
      <GloveSection report={report} />
      <VideoSection report={report} activeVideo={activeVideo} />
      <RatingsSection report={report} />
      {progress && progress.curves.length > 0 && (
        <Section
          title="Learning curve"
          lead="A ring marks this attempt."
          actions={
            <Anchor component={Link} to={`/subjects/${session.subject.id}`} size="sm">
              Progress on every task
            </Anchor>
          }
        >
          <Curves curves={progress.curves} sessionId={session.id} />
        </Section>
      )}
      <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="lg">
        <Section title="What was not measured">
          <Text size="sm">{feedback.not_measured}</Text>
        </Section>
        <ScoreSection verdict={skill} />
      </SimpleGrid>
      <GloveReplay report={report} activeVideo={activeVideo} />
      <div id="files">
        <FilesSection report={report} />
      </div>
      {isStaff && <SessionHistory sessionId={session.id} />}
    </Page>
  );
}
