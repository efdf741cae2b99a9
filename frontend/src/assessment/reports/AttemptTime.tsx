import { Button, Group, Stack, Text } from "@mantine/core";
import { IconPlayerPlayFilled } from "@tabler/icons-react";
import { groups, sum } from "d3-array";

import type { MeasuredAttempt, TimedPart } from "@/core/api/schema";
import { showMoment } from "@/core/replay/moments";
import { formatClock, formatCount, formatNumber } from "@/core/ui/format";
import { Notice } from "@/core/ui/Notice";

const secondsOf = (parts: TimedPart[]) => `${formatNumber(sum(parts, (part) => part.seconds))} s`;

/** The whole time of an attempt, and the parts that add up to it. */
export function AttemptTime({ attempt }: { attempt: MeasuredAttempt }) {
  const { basis, whole_s, parts, incomplete } = attempt;
  const marked = parts.filter((part) => part.marked);
  const around = parts.filter((part) => !part.marked);
  return (
    <Stack gap="xs">
      {incomplete && (
        <Notice tone="warning" title="Incomplete, so it is compared with nothing">
          {incomplete}
        </Notice>
      )}
      {whole_s !== null && (
        <Text>
          {incomplete ? "What it shows took " : "The whole attempt took "}
          <b>{formatNumber(whole_s)} s</b>
          {whole_s >= 60 && ` (${formatClock(whole_s)})`}
          {basis.covers === "repetition" && marked.length > 0
            ? `: ${secondsOf(marked)} in ${formatCount(marked.length, "repetition")}, and ${secondsOf(around)} at rest. The figures below are for one repetition.`
            : "."}
        </Text>
      )}
      {basis.covers === "attempt" && basis.source === "glove" && parts.length > 0 && (
        <Group gap="xs">
          {marked.map((part) => (
            <Button
              key={part.label}
              size="compact-sm"
              variant="light"
              leftSection={<IconPlayerPlayFilled size={13} />}
              onClick={() => showMoment({ file_id: part.file_id, time_s: part.start_s })}
            >
              {part.label}: {secondsOf([part])}
            </Button>
          ))}
          {groups(around, (part) => part.label).map(([label, same]) => (
            <Text key={label} size="sm" c="dimmed">
              {label}: {secondsOf(same)}
            </Text>
          ))}
        </Group>
      )}
    </Stack>
  );
}
