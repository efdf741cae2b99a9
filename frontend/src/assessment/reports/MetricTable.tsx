import { Badge, Group, SimpleGrid, Stack, Text } from "@mantine/core";
import { IconArrowDown, IconArrowUp, IconCheck, IconChecks, IconFlag } from "@tabler/icons-react";
import { groups } from "d3-array";
import { scaleLinear } from "d3-scale";

import type { ComparedMetric, ExpertRange } from "@/core/api/schema";
import { DataTable } from "@/core/ui/DataTable";
import { capitalise, formatNumber } from "@/core/ui/format";
import { Notice } from "@/core/ui/Notice";

interface TableProps {
  label: string;
  metrics: ComparedMetric[];
}

export function MetricTable({ metrics, ...table }: TableProps) {
  const measured = metrics.filter(({ value }) => value !== null);
  // One cause, such as a camera that moved, usually withholds many.
  const withheld = groups(
    metrics.filter(({ value }) => value === null),
    ({ withheld }) => withheld,
  );
  const uncompared = groups(
    measured.filter(({ not_compared }) => not_compared),
    ({ not_compared }) => not_compared,
  );
  return (
    <>
      {withheld.map(([reason, same]) => (
        <Notice key={reason} tone="warning">
          {reason} Withheld: {same.map(({ label }) => label).join(" · ")}.
        </Notice>
      ))}
      {measured.length > 0 && <Comparison {...table} metrics={measured} />}
      {uncompared.map(([reason, same]) => (
        <Text key={reason} size="sm" c="dimmed">
          {same.length < measured.length
            ? `No experts' range for ${same.map(({ label }) => label).join(" · ")}.`
            : "No experts' range."}{" "}
          {reason}
        </Text>
      ))}
    </>
  );
}

function Comparison({ label, metrics }: TableProps) {
  const earlier = (metric: ComparedMetric) => metric.earlier.map(formatNumber).join(" → ");
  const hasHistory = metrics.some(earlier);
  if (!hasHistory && !metrics.some(({ experts }) => experts))
    return <Uncompared metrics={metrics} />;
  return (
    <>
      <DataTable
        label={label}
        rows={metrics}
        rowKey={({ key }) => key}
        columns={[
          { title: "Metric", cell: (metric) => <Name metric={metric} /> },
          {
            title: "This session",
            cell: (metric) => (
              <Group gap="2px 12px" justify="space-between" maw="17rem">
                <Measured metric={metric} />
                <Standing metric={metric} />
              </Group>
            ),
          },
          { title: "Experts' range", cell: (metric) => <Range metric={metric} /> },
          hasHistory && {
            title: "Attempts before",
            cell: (metric) => (
              <Text size="xs" miw="max-content">
                {earlier(metric) || "None"}
              </Text>
            ),
          },
        ]}
      />
      <Text size="xs" c="dimmed">
        The band runs from the experts' 10th to their 90th percentile, with a line at their median.
        The dot is this session.
      </Text>
    </>
  );
}

function Uncompared({ metrics }: { metrics: ComparedMetric[] }) {
  return (
    <SimpleGrid cols={{ base: 2, md: 3 }}>
      {metrics.map((metric) => (
        <div key={metric.key}>
          <Measured metric={metric} />
          <Name metric={metric} />
        </div>
      ))}
    </SimpleGrid>
  );
}

interface Props {
  metric: ComparedMetric;
}

function Name({ metric: { label, description, better } }: Props) {
  return (
    <>
      <Text size="sm" fw={600}>
        {label}
      </Text>
      <Text size="xs" c="dimmed" maw="26rem">
        {description} {better && `${capitalise(better)} is better.`}
      </Text>
    </>
  );
}

function Measured({ metric: { value, unit } }: Props) {
  if (value === null) return null;
  return (
    <Text size="xs" c="dimmed">
      <Text span size="lg" fw={650} c="black">
        {formatNumber(value)}
      </Text>{" "}
      {unit}
    </Text>
  );
}

function Range({ metric: { value, experts } }: Props) {
  if (!experts)
    return (
      <Text size="xs" c="dimmed">
        Not compared
      </Text>
    );
  return (
    <Stack gap={0}>
      <RangeBar value={value} experts={experts} />
      <Text size="xs" c="dimmed">
        {formatNumber(experts.low)} to {formatNumber(experts.high)} ({experts.people} experts)
      </Text>
    </Stack>
  );
}

function RangeBar({
  value,
  experts: { low, median, high },
}: {
  value: number | null;
  experts: ExpertRange;
}) {
  const margin = (high - low) / 2;
  const x = scaleLinear(
    [Math.min(low - margin, value ?? low), Math.max(high + margin, value ?? high)],
    [7, 133],
  );
  return (
    <svg width={140} height={18} aria-hidden>
      <rect y={8} width={140} height={2} fill="var(--mantine-color-gray-3)" />
      <rect
        x={x(low)}
        y={3}
        width={Math.max(x(high) - x(low), 2)}
        height={12}
        rx={3}
        fill="var(--mantine-color-teal-3)"
      />
      <rect x={x(median) - 1} y={3} width={2} height={12} fill="var(--mantine-color-teal-9)" />
      {value !== null && (
        <circle
          cx={x(value)}
          cy={9}
          r={5.5}
          fill="var(--mantine-color-black)"
          stroke="white"
          strokeWidth={1.5}
        />
      )}
    </svg>
  );
}

const STANDINGS = {
  within: { words: "Within the range", color: "teal", Icon: IconCheck },
  better: { words: "Better", color: "teal", Icon: IconChecks },
  short: { words: "Falls short", color: "yellow", Icon: IconFlag },
  above: { words: "Above the range", color: "blue", Icon: IconArrowUp },
  below: { words: "Below the range", color: "blue", Icon: IconArrowDown },
};

function Standing({ metric: { standing } }: Props) {
  if (!standing) return null;
  const { words, color, Icon } = STANDINGS[standing];
  return (
    <Badge color={color} miw="max-content" leftSection={<Icon size={13} aria-hidden />}>
      {words}
    </Badge>
  );
}
