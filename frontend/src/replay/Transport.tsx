import { ActionIcon, Group, NativeSelect, Slider, Text } from "@mantine/core";
import { IconPlayerPauseFilled, IconPlayerPlayFilled } from "@tabler/icons-react";

import { formatClock } from "@/ui/format";

import { type ReplayClock, useClock } from "./clock";

const SPEEDS = [0.25, 0.5, 1, 2].map((speed) => ({ value: String(speed), label: `${speed}×` }));

export function Transport({ clock }: { clock: ReplayClock }) {
  const playing = useClock(clock, ({ playing }) => playing);
  const speed = useClock(clock, ({ speed }) => speed);
  const time = useClock(clock, ({ time }) => Math.round(time * 10) / 10);
  return (
    <Group gap="xs" wrap="nowrap">
      <ActionIcon
        size="lg"
        radius="xl"
        aria-label={playing ? "Pause" : "Play"}
        onClick={() => (playing ? clock.pause() : clock.play())}
      >
        {playing ? <IconPlayerPauseFilled size={18} /> : <IconPlayerPlayFilled size={18} />}
      </ActionIcon>
      <Slider
        flex={1}
        thumbLabel="Replay position"
        label={null}
        max={clock.duration}
        step={0.1}
        value={time}
        onChange={(to) => clock.seek(to)}
      />
      <Text size="sm" ff="monospace" flex="none">
        {formatClock(time)}
      </Text>
      <NativeSelect
        size="xs"
        aria-label="Replay speed"
        data={SPEEDS}
        value={speed}
        onChange={(event) => clock.setSpeed(Number(event.target.value))}
      />
    </Group>
  );
}
