import { Text } from "@mantine/core";

import type { DetectorScore } from "@/core/api/schema";
import { formatPercent } from "@/core/ui/format";

export function Score({ score }: { score: DetectorScore }) {
  return (
    <div>
      <Text size="sm" fw={600}>
        Finds {formatPercent(score.recall)}; {formatPercent(score.precision)} of its boxes are right
      </Text>
      <Text size="xs" c="dimmed">
        mAP50 {score.map50.toFixed(2)} · mAP50-95 {score.map50_95.toFixed(2)}
      </Text>
    </div>
  );
}
