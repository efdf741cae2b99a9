import { Anchor, List } from "@mantine/core";
import { groups } from "d3-array";

import type { Reading } from "@/core/api/schema";
import { formatClock, formatCount } from "@/core/ui/format";
import { Notice } from "@/core/ui/Notice";

export function Findings({
  reading: { findings, warnings, channels },
  onShow,
}: {
  reading: Reading;
  onShow: (time: number) => void;
}) {
  if (!findings.length && !warnings.length) return null;
  const blocked = findings.some(({ blocks_score }) => blocks_score);
  const messages = new Set(findings.map(({ message }) => message));
  // A tracker's sensor has a dozen channels, which fail together.
  const sensorOf = (name: string | null) => channels.find((each) => each.name === name)?.sensor;
  const bySensor = groups(findings, ({ kind, channel, message }) =>
    sensorOf(channel) ? `${kind} ${sensorOf(channel)}` : message,
  ).map(([, same]) => ({
    ...(same.find(({ blocks_score }) => blocks_score) ?? same[0]!),
    others: same.length - 1,
  }));
  return (
    <Notice
      tone={blocked ? "error" : "warning"}
      title={blocked ? "This recording cannot be scored" : "About this recording's quality"}
    >
      <List size="sm">
        {bySensor.map(({ message, start_s, others }, place) => (
          <List.Item key={place}>
            {message}{" "}
            {others > 0 && `Likewise ${formatCount(others, "more channel")} of that sensor. `}
            {start_s !== null && (
              <Anchor component="button" underline="always" inherit onClick={() => onShow(start_s)}>
                Go to {formatClock(start_s)}
              </Anchor>
            )}
          </List.Item>
        ))}
        {warnings
          .filter((warning) => !messages.has(warning))
          .map((warning) => (
            <List.Item key={warning}>{warning}</List.Item>
          ))}
      </List>
    </Notice>
  );
}
