import { Badge } from "@mantine/core";
import {
  IconArrowRight,
  IconCheck,
  IconClockOff,
  IconHourglassLow,
  IconRosetteDiscountCheck,
  IconTrendingUp,
} from "@tabler/icons-react";

import type { Standing } from "@/core/api/schema";

export const STATUSES = {
  ready: { label: "Ready", color: "teal", Icon: IconCheck },
  improving: { label: "Improving", color: "blue", Icon: IconTrendingUp },
  stalled: { label: "Stalled", color: "red", Icon: IconArrowRight },
  absent: { label: "Absent", color: "yellow", Icon: IconClockOff },
  starting: { label: "Starting", color: "dark", Icon: IconHourglassLow },
  signed_off: { label: "Signed off", color: "teal", Icon: IconRosetteDiscountCheck },
};

export function StatusBadge({ status }: { status: Standing["status"] }) {
  const { label, color, Icon } = STATUSES[status];
  return (
    <Badge
      color={color}
      variant={status === "signed_off" ? "filled" : "light"}
      miw="max-content"
      leftSection={<Icon size={14} aria-hidden />}
    >
      {label}
    </Badge>
  );
}
