import "@mantine/dropzone/styles.css";

import { Stack, Text } from "@mantine/core";
import { Dropzone } from "@mantine/dropzone";
import { IconCloudUpload } from "@tabler/icons-react";

import { useAbout } from "@/shell/about";
import { formatBytes } from "@/ui/format";

import { videoLimits } from "./limits";

export function FileDrop({
  onDrop,
  disabled,
}: {
  onDrop: (files: File[]) => void;
  disabled: boolean;
}) {
  const about = useAbout();
  return (
    <Dropzone
      onDrop={onDrop}
      disabled={disabled}
      useFsAccessApi={false}
      inputProps={{ "aria-label": "Glove files and videos" }}
      py="xl"
    >
      <Stack align="center" ta="center" gap={4}>
        <IconCloudUpload
          size={36}
          stroke={1.4}
          color="var(--mantine-primary-color-filled)"
          aria-hidden
        />
        <Text fw={600}>Drop glove files and videos here, or choose them</Text>
        {about && (
          <Text size="sm" c="dimmed">
            Glove files as delimited text or xlsx, up to {formatBytes(about.max_recording_bytes)}{" "}
            each. {videoLimits(about)}
          </Text>
        )}
      </Stack>
    </Dropzone>
  );
}
