import { Center, Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { useEffect, useRef } from "react";

import type { VideoOutput } from "@/core/api/schema";

export interface Shape {
  aspect: number;
  duration_s: number;
}

interface Props {
  video: Pick<VideoOutput, "id" | "playable">;
  time_s: number;
  unmasked: boolean;
  onShape: (shape: Shape) => void;
}

/** A frame of the playback copy, which shows nothing that its viewer could not already watch. */
export function FramePicture({ video, time_s, unmasked, onShape }: Props) {
  const player = useRef<HTMLVideoElement>(null);
  // Every unmasked frame is decoded by the server, and recorded in the audit log.
  const [settled_s] = useDebouncedValue(time_s, 300);
  useEffect(() => {
    if (player.current) player.current.currentTime = time_s;
  }, [time_s]);

  if (unmasked) {
    const src = `/api/v1/videos/${video.id}/original/frame?time_s=${settled_s}`;
    return <img src={src} alt="The frame, without masks" />;
  }
  if (!video.playable) {
    return (
      <Center h="100%" p="sm">
        <Text size="sm" ta="center" bg="white" px="xs" pos="relative" style={{ zIndex: 1 }}>
          The picture appears once this video’s playback copy is made.
        </Text>
      </Center>
    );
  }
  return (
    <video
      ref={player}
      src={`/api/v1/videos/${video.id}/playback`}
      muted
      playsInline
      preload="auto"
      tabIndex={-1}
      aria-hidden
      onLoadedMetadata={({ currentTarget: loaded }) => {
        loaded.currentTime = time_s;
        onShape({ aspect: loaded.videoWidth / loaded.videoHeight, duration_s: loaded.duration });
      }}
    />
  );
}
