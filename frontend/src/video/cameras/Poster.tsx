import { Center } from "@mantine/core";
import { IconVideo } from "@tabler/icons-react";
import { useState } from "react";

import type { VideoOutput } from "@/core/api/schema";

import classes from "./cameras.module.css";

/** A small picture beside a video's name. */
export function Poster({ video }: { video: Pick<VideoOutput, "id" | "playable"> }) {
  return (
    <Center className={classes.poster}>
      {video.playable ? <Picture id={video.id} /> : <IconVideo color="gray" aria-hidden />}
    </Center>
  );
}

function Picture({ id }: { id: string }) {
  const [missing, setMissing] = useState(false);
  if (missing) return <IconVideo color="gray" aria-hidden />;
  const src = `/api/v1/videos/${id}/thumbnail`;
  return <img src={src} alt="" loading="lazy" onError={() => setMissing(true)} />;
}
