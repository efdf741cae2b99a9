import { bisectCenter } from "d3-array";
import { useEffect, useState } from "react";

import { http } from "@/api/client";
import type { TrackingOutput } from "@/api/schema";
import { useWindow, windowAt } from "@/replay/windows";

import { HANDS } from "./hands";

/** Tracking may have ended early, and its last boxes must not stay on the rest of the video. */
const FARTHEST_S = 0.5;

/** The time of the frame that is on screen, which `currentTime` runs ahead of while playing. */
function useFrameTime(video: HTMLVideoElement) {
  const [time, setTime] = useState(video.currentTime);
  useEffect(() => {
    let request = video.requestVideoFrameCallback(function onFrame(_now, { mediaTime }) {
      setTime(mediaTime);
      request = video.requestVideoFrameCallback(onFrame);
    });
    const onSeeked = () => setTime(video.currentTime);
    video.addEventListener("seeked", onSeeked);
    return () => {
      video.cancelVideoFrameCallback(request);
      video.removeEventListener("seeked", onSeeked);
    };
  }, [video]);
  return time;
}

interface Props {
  video: HTMLVideoElement;
  videoId: string;
  tracking: TrackingOutput;
}

export function HandBoxes({ video, videoId, tracking }: Props) {
  const time = useFrameTime(video);
  const { data: tracks } = useWindow(windowAt(time), {
    key: ["tracks", tracking.id],
    duration: tracking.result.info.duration_s,
    fetch: (query) =>
      http.GET("/api/v1/videos/{video_id}/tracks", {
        params: { path: { video_id: videoId }, query },
      }),
  });
  if (!tracks) return null;
  const frame = bisectCenter(tracks.time_s, time);
  if (Math.abs((tracks.time_s[frame] ?? Infinity) - time) > FARTHEST_S) return null;
  const fontSize = Math.max(tracks.width, tracks.height) / 36;

  return (
    <svg
      viewBox={`0 0 ${tracks.width} ${tracks.height}`}
      role="img"
      aria-label="Tracked hands"
      fontSize={fontSize}
    >
      {(["dominant", "non_dominant"] as const).map((hand) => {
        const box = tracks[hand][frame];
        if (!box) return null;
        const [left, top, right, bottom] = box as [number, number, number, number];
        const { label, colour, dashes } = HANDS[hand];
        return (
          <g key={hand}>
            <rect
              x={left}
              y={top}
              width={right - left}
              height={bottom - top}
              stroke={colour}
              strokeDasharray={dashes}
            />
            <text x={left} y={Math.max(top - fontSize / 3, fontSize)} fill={colour}>
              {label}
            </text>
          </g>
        );
      })}
    </svg>
  );
}
