import { Button, NativeSelect, SimpleGrid, Text, Title } from "@mantine/core";
import { IconDownload } from "@tabler/icons-react";
import { sum } from "d3-array";

import type { SkillReport, VideoAnalysis } from "@/core/api/schema";
import { formatClock, formatCount, formatNumber, formatPercent } from "@/core/ui/format";
import { Notice } from "@/core/ui/Notice";
import { Section } from "@/core/ui/Section";
import { Stat } from "@/core/ui/Stat";
import { AnnotatedExport } from "@/video/copies/AnnotatedExport";
import { PendingCopy } from "@/video/copies/PendingCopy";
import type { ActiveVideo } from "@/video/videos/activeVideo";
import { HANDS } from "@/video/videos/hands";
import { Offsets } from "@/video/videos/Offsets";
import { Player } from "@/video/videos/Player";
import { StitchTable } from "@/video/videos/StitchTable";

import { AttemptTime } from "./AttemptTime";
import { MetricTable } from "./MetricTable";

const UNITS = {
  mm: { value: "Millimetres", note: "From this camera's scale" },
  "hand-widths": { value: "Hand-widths", note: "No scale holds for this view" },
};

/** One camera at a time has the timeline and the figures. The others play beside it. */
export function VideoSection({
  report,
  activeVideo,
}: {
  report: SkillReport;
  activeVideo: ActiveVideo;
}) {
  const { video, choices, alignment, choose } = activeVideo;
  if (!video) return null;
  const { id, name, camera, playable, tracking, metrics, attempt, counts } = video;
  const counted = choices.find((each) => each.counts);
  return (
    <Section
      title={`Video: ${name}`}
      lead={tracking ? `${camera.name} · Hands found by ${tracking.detector.name}` : camera.name}
      actions={
        <>
          {choices.length > 1 && (
            <NativeSelect
              size="xs"
              maw={240}
              aria-label="Video to show"
              data={choices.map((each, place) => ({
                value: each.id,
                label: `Video ${place + 1} of ${choices.length}: ${each.name}${each.counts ? " (counts)" : ""}`,
              }))}
              value={id}
              onChange={({ target }) => choose(target.value)}
            />
          )}
          {tracking && (
            <Button
              component="a"
              href={`/api/v1/videos/${id}/tracks.csv`}
              download
              size="xs"
              variant="default"
              leftSection={<IconDownload size={15} />}
            >
              Tracks as CSV
            </Button>
          )}
          {tracking && <AnnotatedExport key={id} video={video} />}
        </>
      }
    >
      {playable ? (
        <Player report={report} video={video} activeVideo={activeVideo} />
      ) : (
        <PendingCopy video={video} />
      )}
      {playable && video.blurred_share > 0 && (
        <Text size="sm" c="dimmed">
          To keep faces out, all but the hands is blurred wherever the view is not known to match
          the camera set-up.
        </Text>
      )}
      {alignment && <Offsets report={report} alignment={alignment} />}
      {tracking ? (
        <>
          <Title order={3}>Measurements</Title>
          {tracking.result.warnings.map((warning) => (
            <Notice key={warning} tone="warning">
              {warning}
            </Notice>
          ))}
          {!counts && counted && (
            <Notice>
              The session's summary, score and curves come from {counted.name}, and leave this video
              out.
            </Notice>
          )}
          {attempt && <AttemptTime attempt={attempt} />}
          <Facts result={tracking.result} />
          <StitchTable videoId={id} result={tracking.result} />
        </>
      ) : (
        <Text size="sm" c="dimmed">
          The hands have not been tracked yet.
        </Text>
      )}
      {metrics.length > 0 && (
        <MetricTable label={`Motion metrics from ${name}`} metrics={metrics} />
      )}
    </Section>
  );
}

function Facts({ result: { coverage, task_s, camera_moves_s, unit } }: { result: VideoAnalysis }) {
  const moving = sum(camera_moves_s, ([start, end]) => end - start);
  return (
    <SimpleGrid cols={{ base: 2, sm: 4 }}>
      {coverage.map(({ hand, share }) => (
        <Stat
          key={hand}
          label={`${HANDS[hand].label} hand`}
          value={formatPercent(share)}
          note="Coverage: the share of frames in which it was followed"
        />
      ))}
      <Stat
        label="Measured"
        value={task_s ? task_s.map(formatClock).join(" to ") : "The whole video"}
        note={
          camera_moves_s.length
            ? `The camera moved ${formatCount(camera_moves_s.length, "time")}, for ${formatNumber(moving)} s`
            : undefined
        }
      />
      <Stat label="Lengths are in" {...UNITS[unit]} />
    </SimpleGrid>
  );
}
