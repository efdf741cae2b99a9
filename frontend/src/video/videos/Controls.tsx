import { ActionIcon, Group, Text } from "@mantine/core";
import {
  type Icon,
  IconArrowsMaximize,
  IconArrowsMinimize,
  IconChevronLeft,
  IconChevronRight,
} from "@tabler/icons-react";
import type { ReactNode } from "react";

import type { TrackWindow } from "@/core/api/schema";
import { useClock } from "@/core/replay/clock";
import type { Keys } from "@/core/replay/keys";
import { PlayButton, SpeedSelect } from "@/core/replay/Transport";
import type { VideoClock } from "@/core/replay/videoClock";
import { formatClock } from "@/core/ui/format";

import type { FullScreen } from "./fullScreen";
import { stepFrame } from "./tracks";

const SEEK_S = 3;

export const PLAYING_SHORTCUTS = {
  Space: "play or pause",
  "← →": `${SEEK_S} seconds`,
  ", .": "one frame",
  D: "slow down",
  F: "double speed",
  L: "full screen",
};

interface Props {
  clock: VideoClock;
  /** Gives the frames' true times. */
  tracks?: TrackWindow;
  screen: FullScreen;
}

export function playingKeys({ clock, tracks, screen }: Props): Keys {
  const toggleSpeed = (speed: number) => clock.setSpeed(clock.speed === speed ? 1 : speed);
  return {
    " ": () => clock.toggle(),
    arrowleft: () => clock.seek(clock.time - SEEK_S),
    arrowright: () => clock.seek(clock.time + SEEK_S),
    home: () => clock.seek(0),
    end: () => clock.duration < Infinity && clock.seek(clock.duration),
    ",": () => stepFrame(clock, -1, tracks),
    ".": () => stepFrame(clock, 1, tracks),
    d: () => toggleSpeed(0.25),
    f: () => toggleSpeed(2),
    l: screen.toggle,
  };
}

export function Controls({ clock, tracks, screen, children }: Props & { children?: ReactNode }) {
  return (
    <Group gap="6px 4px">
      <PlayButton clock={clock} />
      <Tool
        label="Previous frame"
        Icon={IconChevronLeft}
        use={() => stepFrame(clock, -1, tracks)}
      />
      <Tool label="Next frame" Icon={IconChevronRight} use={() => stepFrame(clock, 1, tracks)} />
      <Readout clock={clock} />
      <SpeedSelect clock={clock} />
      <Tool
        label={screen.isFull ? "Leave full screen" : "Full screen"}
        Icon={screen.isFull ? IconArrowsMinimize : IconArrowsMaximize}
        use={screen.toggle}
      />
      {children}
    </Group>
  );
}

interface ToolProps {
  label: string;
  Icon: Icon;
  disabled?: boolean;
  use: () => void;
}

export function Tool({ label, Icon, disabled, use }: ToolProps) {
  return (
    <ActionIcon
      size="lg"
      variant="subtle"
      aria-label={label}
      title={label}
      disabled={disabled}
      onClick={use}
    >
      <Icon size={19} />
    </ActionIcon>
  );
}

/** In hundredths, so that a step of one frame shows. */
function Readout({ clock }: { clock: VideoClock }) {
  const hundredths = useClock(clock, ({ time }) => Math.round(time * 100));
  const duration = useClock(clock, ({ duration }) => duration);
  return (
    <Text size="sm" ff="monospace" flex="1 0 auto" role="timer">
      {formatClock(Math.floor(hundredths / 10) / 10)}
      {hundredths % 10}
      <Text span inherit c="dimmed" visibleFrom="xs">
        {duration < Infinity && ` / ${formatClock(duration)}`}
      </Text>
    </Text>
  );
}
