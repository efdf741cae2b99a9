import { Center, UnstyledButton } from "@mantine/core";
import { useInViewport } from "@mantine/hooks";
import { IconHandStop, IconVideo } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";

import { openDialog } from "@/core/ui/dialogs";
import { fileKey, type SessionFile } from "@/sessions/files/upload";

import classes from "./bulk.module.css";

const WIDTH = 256;
const PATIENCE_MS = 10_000;

/** Null for a format that this browser cannot play. The server may still read it. */
function stillOf(file: File) {
  const video = document.createElement("video");
  const source = URL.createObjectURL(file);
  return new Promise<string | null>((resolve) => {
    setTimeout(() => resolve(null), PATIENCE_MS);
    video.onerror = () => resolve(null);
    video.onloadedmetadata = () => (video.currentTime = Math.min(1, video.duration / 2));
    video.onseeked = () => {
      if (!video.videoWidth) return resolve(null);
      const height = (WIDTH * video.videoHeight) / video.videoWidth;
      const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height });
      canvas.getContext("2d")?.drawImage(video, 0, 0, WIDTH, height);
      resolve(canvas.toDataURL("image/jpeg"));
    };
    Object.assign(video, { muted: true, preload: "metadata", src: source });
  }).finally(() => {
    video.removeAttribute("src");
    video.load();
    URL.revokeObjectURL(source);
  });
}

function watch(file: File) {
  function play(video: HTMLVideoElement) {
    const source = (video.src = URL.createObjectURL(file));
    return () => URL.revokeObjectURL(source);
  }
  openDialog(file.name, () => <video ref={play} controls autoPlay width="100%" />, { size: "xl" });
}

export function Thumbnail({ file, kind }: SessionFile) {
  const { ref, inViewport } = useInViewport();
  const { data: still } = useQuery({
    queryKey: ["still", fileKey(file)],
    queryFn: () => stillOf(file),
    enabled: inViewport && kind === "video",
    staleTime: "static",
  });
  const Icon = kind === "video" ? IconVideo : IconHandStop;
  return (
    <Center ref={ref} className={classes.thumbnail}>
      {still ? (
        <UnstyledButton onClick={() => watch(file)}>
          <img src={still} alt={`Watch ${file.name}`} />
        </UnstyledButton>
      ) : (
        <Icon size={26} stroke={1.5} aria-hidden />
      )}
    </Center>
  );
}
