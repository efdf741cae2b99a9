import { Button, Grid, Stack, Text } from "@mantine/core";
import { IconDownload } from "@tabler/icons-react";

import type { VideoReport } from "@/api/schema";
import { MetricTable } from "@/reports/MetricTable";
import { formatPercent } from "@/ui/format";
import { Notice } from "@/ui/Notice";
import { Section } from "@/ui/Section";
import { Stat } from "@/ui/Stat";

import { HANDS } from "./hands";
import { Player } from "./Player";
import { SwapHands } from "./SwapHands";

export function VideoSection({ video }: { video: VideoReport }) {
  const { id, name, camera, playable, tracking, metrics } = video;
  if (!playable && !tracking) return null;
  return (
    <Section
      title={`Video: ${name}`}
      lead={tracking ? `${camera.name} · Hands found by ${tracking.detector.name}` : camera.name}
      actions={
        tracking && (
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
        )
      }
    >
      <Grid gutter="lg">
        <Grid.Col span={{ base: 12, sm: 8 }}>
          {playable ? (
            <Player video={video} />
          ) : (
            <Notice>The video can be watched once its playback copy is made.</Notice>
          )}
        </Grid.Col>
        <Grid.Col span={{ base: 12, sm: 4 }}>
          <Stack>
            {tracking?.result.coverage.map(({ hand, share }) => (
              <Stat
                key={hand}
                label={`${HANDS[hand].label} hand`}
                value={formatPercent(share)}
                note="Coverage: the share of frames in which it was found"
              />
            ))}
            {tracking && <SwapHands video={video} />}
            {tracking?.result.warnings.map((warning) => (
              <Notice key={warning} tone="warning">
                {warning}
              </Notice>
            ))}
            {!tracking && (
              <Text size="sm" c="dimmed">
                The hands have not been tracked yet.
              </Text>
            )}
          </Stack>
        </Grid.Col>
      </Grid>
      {metrics.length > 0 && (
        <MetricTable label={`Motion metrics from ${name}`} metrics={metrics} />
      )}
    </Section>
  );
}
