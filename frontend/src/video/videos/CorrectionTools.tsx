import { ActionIcon, Button, Group, Paper, SimpleGrid, Stack, Text } from "@mantine/core";
import { IconArrowsExchange, IconX } from "@tabler/icons-react";
import type { ReactNode } from "react";

import { useClock } from "@/core/replay/clock";
import type { VideoClock } from "@/core/replay/videoClock";
import { formatClock, formatNumber } from "@/core/ui/format";
import { FailureNotice } from "@/core/ui/Notice";

import { SAME_STITCH_S, type Corrector } from "./corrections";
import { NumberField } from "./NumberField";

export const CORRECTING_SHORTCUTS = {
  "I O": "start or end here",
  K: "mark or remove a stitch",
  W: "swap the hands",
};

const SMALL = { size: "xs", variant: "default" };

function describeSpeed(factor: number) {
  if (factor === 1) return "Real time";
  return factor < 1
    ? `Slow motion, ${formatNumber(1 / factor)} times slower`
    : `Time-lapse, ${formatNumber(factor)} times faster`;
}

export function CorrectionTools({ corrector, clock }: { corrector: Corrector; clock: VideoClock }) {
  const { current, stitches, change } = corrector;
  const onStitch = useClock(clock, ({ time }) =>
    stitches.some((each) => Math.abs(each - time) < SAME_STITCH_S),
  );
  const ends = [
    { key: "start_s", name: "Start", set: corrector.startHere },
    { key: "end_s", name: "End", set: corrector.endHere },
  ] as const;

  return (
    <Paper bg="gray.0" p="sm" withBorder role="group" aria-label="Corrections">
      <Stack gap="xs">
        <SimpleGrid cols={{ base: 1, xs: 2, lg: 4 }} spacing="sm">
          <Part title="Trim" note="An end that is not set is found from the movement.">
            {ends.map(({ key, name, set }) => (
              <Group key={key} gap={6} w="100%">
                <Button {...SMALL} miw={92} onClick={set}>
                  {name} here
                </Button>
                {current[key] !== null && (
                  <Moment
                    clock={clock}
                    time={current[key]}
                    removal={`Find the ${name.toLowerCase()} automatically`}
                    onRemove={() => change({ [key]: null })}
                  />
                )}
              </Group>
            ))}
          </Part>
          <Part title="Stitches" note="Mark the moment at which each one ends.">
            <Button {...SMALL} miw={136} onClick={corrector.toggleStitch}>
              {onStitch ? "Remove this stitch" : "Stitch ends here"}
            </Button>
            {stitches.map((time, place) => (
              <Moment
                key={time}
                clock={clock}
                time={time}
                removal={`Remove stitch ${place + 1}`}
                onRemove={() => corrector.removeStitch(time)}
              />
            ))}
          </Part>
          <Part title="Hands" note="To follow someone else, pause and click their dotted box.">
            <Button
              {...SMALL}
              leftSection={<IconArrowsExchange size={15} />}
              onClick={corrector.swapHands}
            >
              Swap the two hands
            </Button>
            {current.person && (
              <Moment
                clock={clock}
                time={current.person.time_s}
                prefix="Person picked at "
                removal="Find the person automatically"
                onRemove={() => change({ person: null })}
              />
            )}
          </Part>
          <Part title="Speed factor" note="Real seconds in one second of the video.">
            <NumberField
              label="Speed factor"
              min={0.01}
              max={100}
              value={current.speed_factor}
              onCommit={(speed_factor) => change({ speed_factor })}
            />
            <Text size="xs">{describeSpeed(current.speed_factor)}</Text>
          </Part>
        </SimpleGrid>
        <FailureNotice error={corrector.error} />
      </Stack>
    </Paper>
  );
}

function Part({ title, note, children }: { title: string; note: string; children: ReactNode }) {
  return (
    <Stack gap={6}>
      <Text size="xs" c="dimmed">
        <Text span size="sm" fw={600} c="black">
          {title}.
        </Text>{" "}
        {note}
      </Text>
      <Group gap={6}>{children}</Group>
    </Stack>
  );
}

interface MomentProps {
  clock: VideoClock;
  time: number;
  prefix?: string;
  removal: string;
  onRemove: () => void;
}

function Moment({ clock, time, prefix, removal, onRemove }: MomentProps) {
  return (
    <Group gap={1} wrap="nowrap">
      <Button size="xs" px={8} variant="light" onClick={() => clock.seek(time)}>
        {prefix}
        {formatClock(time)}
      </Button>
      <ActionIcon
        size={30}
        variant="subtle"
        aria-label={removal}
        title={removal}
        onClick={onRemove}
      >
        <IconX size={15} />
      </ActionIcon>
    </Group>
  );
}
