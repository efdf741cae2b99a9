import { Anchor, List } from "@mantine/core";

import type { Reading } from "@/api/schema";
import { formatClock } from "@/ui/format";
import { Notice } from "@/ui/Notice";

export function Findings({
  reading: { findings, warnings },
  onShow,
}: {
  reading: Reading;
  onShow: (time: number) => void;
}) {
  if (!findings.length && !warnings.length) return null;
  const blocked = findings.some(({ blocks_score }) => blocks_score);
  const messages = new Set(findings.map(({ message }) => message));
  return (
    <Notice
      tone={blocked ? "error" : "warning"}
      title={blocked ? "This recording cannot be scored" : "About this recording's quality"}
    >
      <List size="sm">
        {findings.map(({ message, start_s }, place) => (
          <List.Item key={place}>
            {message}{" "}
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
