import { Stack, Switch } from "@mantine/core";
import { useState } from "react";

import type { VideoReport } from "@/api/schema";
import { useVideoMoments } from "@/replay/moments";

import { HandBoxes } from "./HandBoxes";
import classes from "./Player.module.css";

export function Player({ video: { id, name, tracking } }: { video: VideoReport }) {
  const [element, setElement] = useState<HTMLVideoElement | null>(null);
  const [showBoxes, setShowBoxes] = useState(true);
  useVideoMoments(id, element);
  return (
    <Stack gap="xs">
      <div className={classes.player}>
        {/* The browser's full screen would leave the boxes behind. */}
        <video
          ref={setElement}
          src={`/api/v1/videos/${id}/playback`}
          aria-label={name}
          controls
          controlsList="nofullscreen"
          muted
          playsInline
        />
        {element && tracking && showBoxes && (
          <HandBoxes video={element} videoId={id} tracking={tracking} />
        )}
      </div>
      {tracking && (
        <Switch
          label="Draw the tracked hands"
          checked={showBoxes}
          onChange={(event) => setShowBoxes(event.target.checked)}
        />
      )}
    </Stack>
  );
}
