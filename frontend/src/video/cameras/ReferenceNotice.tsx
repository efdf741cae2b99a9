import type { CameraOutput } from "@/core/api/schema";
import { Notice } from "@/core/ui/Notice";

export function ReferenceNotice({ camera }: { camera: CameraOutput | undefined }) {
  if (!camera?.needs_reference) return null;
  return (
    <Notice tone="warning" title="Choose a new reference frame">
      The video that its masks and scale were drawn on has been deleted. Once that is gone for good,
      masks blur all but the hands in new videos, and lengths are in hand-widths. Check that the
      drawing fits a frame of another video, and save it.
    </Notice>
  );
}
