import { Button, Group, Text } from "@mantine/core";

import type { Trim } from "@/core/api/schema";
import { type ReplayClock, useClock } from "@/core/replay/clock";
import { formatClock } from "@/core/ui/format";

import type { RepetitionDraft } from "./draft";

interface Props {
  draft: RepetitionDraft;
  whole: Trim;
  clock: ReplayClock;
}

/** Where an attempt in one go starts and ends, which an educator sets at the replay's position. */
export function TrimTools({ draft: { edit, trim, changeTrim }, whole, clock }: Props) {
  const canStart = useClock(clock, ({ time }) => time < whole.end_s);
  const canEnd = useClock(clock, ({ time }) => time > whole.start_s);
  const tools = [
    { label: "Start here", possible: canStart, to: () => ({ ...whole, start_s: clock.time }) },
    { label: "End here", possible: canEnd, to: () => ({ ...whole, end_s: clock.time }) },
    { label: "Find both again", possible: trim !== null, to: () => null },
  ];
  return (
    <Group gap="xs">
      <Text size="sm" aria-live="polite">
        The attempt runs from {formatClock(whole.start_s)} to {formatClock(whole.end_s)}.
      </Text>
      {edit &&
        tools.map(({ label, possible, to }) => (
          <Button
            key={label}
            size="xs"
            variant="default"
            disabled={!possible}
            onClick={() => changeTrim(to())}
          >
            {label}
          </Button>
        ))}
    </Group>
  );
}
