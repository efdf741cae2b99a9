import { ActionIcon, Group, NativeSelect, Slider, Text } from "@mantine/core";
import { IconPlayerPauseFilled, IconPlayerPlayFilled } from "@tabler/icons-react";

import { formatClock, formatNumber } from "@/core/ui/format";

import { type Clock, useClock } from "./clock";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4];

export function Transport({ clock }: { clock: Clock }) {
  const time = useClock(clock, ({ time }) => Math.round(time * 10) / 10);
  return (
    <Group gap="xs" wrap="nowrap">
      <PlayButton clock={clock} />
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
      <SpeedSelect clock={clock} />
    </Group>
  );
}

export function PlayButton({ clock }: { clock: Clock }) {
  const playing = useClock(clock, ({ playing }) => playing);
  return (
    <ActionIcon
      size="lg"
      radius="xl"
      aria-label={playing ? "Pause" : "Play"}
      onClick={() => clock.toggle()}
    >
      {playing ? <IconPlayerPauseFilled size={18} /> : <IconPlayerPlayFilled size={18} />}
    </ActionIcon>
  );
}

export function SpeedSelect({ clock }: { clock: Clock }) {
  const speed = useClock(clock, ({ speed }) => speed);
  // Following a slow-motion video can take a speed that is not on the list.
  const speeds = [...new Set([...SPEEDS, speed])].sort((a, b) => a - b);
  return (
    <NativeSelect
      size="xs"
      flex="none"
      aria-label="Replay speed"
      data={speeds.map((each) => ({ value: String(each), label: `${formatNumber(each)}×` }))}
      value={speed}
      onChange={({ target }) => clock.setSpeed(Number(target.value))}
    />
  );
}
