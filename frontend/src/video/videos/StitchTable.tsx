import { Button, Stack, Text, Title } from "@mantine/core";
import { IconPlayerPlayFilled } from "@tabler/icons-react";
import { mean } from "d3-array";

import type { Stitch, VideoAnalysis } from "@/core/api/schema";
import { showMoment } from "@/core/replay/moments";
import { DataTable } from "@/core/ui/DataTable";
import { formatClock, formatNumber } from "@/core/ui/format";

const COLUMNS = ["duration", "path_length", "movements", "idle_time", "smoothness"];

const metricOf = ({ metrics }: Stitch, key: string) => metrics.find((each) => each.key === key);

export function StitchTable({ videoId, result }: { videoId: string; result: VideoAnalysis }) {
  const { stitches, remainder } = result;
  const [first] = stitches;
  if (!first) return null;
  const usual = mean(stitches, (stitch) => metricOf(stitch, "duration")?.value);
  const withheld = stitches.flatMap((stitch) =>
    COLUMNS.flatMap((key) => metricOf(stitch, key)?.withheld ?? []),
  );
  return (
    <Stack gap={4}>
      <Title order={3}>
        {usual === undefined ? "Stitches" : `Time per stitch: ${formatNumber(usual)} s on average`}
      </Title>
      <DataTable
        label="Each stitch"
        rows={remainder ? [...stitches, remainder] : stitches}
        rowKey={(_, place) => place}
        columns={[
          {
            title: "Stitch",
            cell: ({ span_s: [start, end] }, place) => (
              <Button
                size="compact-sm"
                variant="subtle"
                leftSection={<IconPlayerPlayFilled size={13} />}
                onClick={() => showMoment({ file_id: videoId, time_s: start })}
              >
                {place < stitches.length ? `Stitch ${place + 1}` : "The rest"}, {formatClock(start)}{" "}
                to {formatClock(end)}
              </Button>
            ),
          },
          ...COLUMNS.flatMap((key) => metricOf(first, key) ?? []).map(({ key, label, unit }) => ({
            title: unit ? `${label} (${unit})` : label,
            cell: (stitch: Stitch) => {
              const value = metricOf(stitch, key)?.value ?? null;
              return value === null ? "Withheld" : formatNumber(value);
            },
          })),
        ]}
      />
      {withheld.length > 0 && (
        <Text size="xs" c="dimmed">
          Withheld: {[...new Set(withheld)].join(" ")}
        </Text>
      )}
    </Stack>
  );
}
