import { Badge } from "@mantine/core";
import {
  IconAlertCircle,
  IconCheck,
  IconClock,
  IconMinus,
  IconPlayerPause,
  IconProgress,
} from "@tabler/icons-react";

const STATES = {
  queued: { label: "Waiting", color: "blue", Icon: IconClock },
  running: { label: "Running", color: "blue", Icon: IconProgress },
  done: { label: "Finished", color: "teal", Icon: IconCheck },
  failed: { label: "Needs attention", color: "red", Icon: IconAlertCircle },
  cancelled: { label: "Stopped", color: "yellow", Icon: IconMinus },
  paused: { label: "Paused", color: "yellow", Icon: IconPlayerPause },
  empty: { label: "No files", color: "yellow", Icon: IconMinus },
  working: { label: "Analysing", color: "blue", Icon: IconProgress },
  ready: { label: "Analysed", color: "teal", Icon: IconCheck },
};

export function StateBadge({ state }: { state: keyof typeof STATES }) {
  const { label, color, Icon } = STATES[state];
  return (
    <Badge color={color} miw="max-content" leftSection={<Icon size={13} aria-hidden />}>
      {label}
    </Badge>
  );
}
