import type { CameraOutput } from "@/core/api/schema";
import { Notice } from "@/core/ui/Notice";

export function SwitchNotice({
  camera: { name, detector, next_detector },
}: {
  camera: CameraOutput;
}) {
  if (!next_detector) return null;
  return (
    <Notice title={`${name} is switching detectors`}>
      Its videos are being tracked with “{next_detector.name}”. Until all are done, reports keep the
      metrics of “{detector.name}”.
    </Notice>
  );
}
