import { IconCloudUpload } from "@tabler/icons-react";

import { useAbout } from "@/core/shell/about";
import { DropArea } from "@/core/ui/DropArea";
import { formatBytes } from "@/core/ui/format";

import { videoLimits } from "./limits";

export function FileDrop(props: { onDrop: (files: File[]) => void; disabled?: boolean }) {
  const about = useAbout();
  return (
    <DropArea
      {...props}
      label="Glove files and videos"
      icon={IconCloudUpload}
      title="Drop glove files and videos here, or choose them"
      hint={
        about &&
        `Glove files as delimited text or xlsx, up to ${formatBytes(about.max_recording_bytes)} each. ${videoLimits(about)}`
      }
    />
  );
}
