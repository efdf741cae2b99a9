import { Button } from "@mantine/core";
import { Link } from "react-router";

import { formatCount } from "@/core/ui/format";

import { useReviewSummary } from "./queries";

export function ReviewLink({ cameraId, size }: { cameraId: string; size?: string }) {
  const waiting = useReviewSummary(cameraId).data?.waiting;
  return (
    <Button component={Link} to={`/cameras/${cameraId}/review`} size={size} variant="default">
      Review {waiting ? formatCount(waiting, "frame") : "frames"}
    </Button>
  );
}
