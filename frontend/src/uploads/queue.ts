import { useQueries } from "@tanstack/react-query";
import { useState } from "react";

import { http } from "@/api/client";
import { ProblemError } from "@/api/problems";
import { previewOfFile, sameColumns } from "@/devices/previews";
import { useAbout } from "@/shell/about";
import { formatBytes } from "@/ui/format";

import { sendResumably, type SentFile } from "./resumable";

const VIDEO_NAME = /\.(mp4|m4v|mov|mkv|webm|avi|wmv|mts|m2ts|ts|3gp)$/i;

export interface QueuedFile {
  key: string;
  file: File;
  kind: "recording" | "video";
  state: "chosen" | "sending" | "failed" | "attached";
  /** Why it cannot be sent at all. */
  refusal?: string;
  failure?: string;
  share: number;
  deviceId: string | null;
  cameraId: string | null;
  sent?: SentFile;
}

export type UploadQueue = ReturnType<typeof useUploadQueue>;

function attach({ kind, deviceId, cameraId }: QueuedFile, upload_id: string, session_id: string) {
  const params = { path: { session_id } };
  return kind === "video"
    ? http.POST("/api/v1/sessions/{session_id}/videos/from-upload", {
        params,
        body: { upload_id, camera_id: cameraId },
      })
    : http.POST("/api/v1/sessions/{session_id}/recordings/from-upload", {
        params,
        body: { upload_id, device_id: deviceId },
      });
}

/** The files chosen for one session, with how each will be read and how far it has got. */
export function useUploadQueue() {
  const about = useAbout();
  const [files, setFiles] = useState<QueuedFile[]>([]);
  const previews = useQueries({
    queries: files.map(({ file, kind, deviceId, refusal }) => ({
      ...previewOfFile(file)(deviceId),
      enabled: kind === "recording" && !refusal,
    })),
  });

  function change(key: string, changes: Partial<QueuedFile>) {
    setFiles((all) => all.map((each) => (each.key === key ? { ...each, ...changes } : each)));
  }

  function queued(file: File): QueuedFile {
    const kind =
      file.type.startsWith("video/") || VIDEO_NAME.test(file.name) ? "video" : "recording";
    const limit =
      (kind === "video" ? about?.max_video_bytes : about?.max_recording_bytes) ?? Infinity;
    const refusal =
      file.size > limit
        ? `This file is over the limit of ${formatBytes(limit)}. Remove it to go on.`
        : undefined;
    const key = [file.name, file.size, file.lastModified].join("/");
    return { key, file, kind, refusal, state: "chosen", share: 0, deviceId: null, cameraId: null };
  }

  /** One answer serves every waiting file with the same columns, as when each is a repetition. */
  function chooseDevice(key: string, deviceId: string | null) {
    const header = previews[files.findIndex((each) => each.key === key)]?.data?.header;
    files.forEach((each, place) => {
      const own = previews[place]?.data?.header;
      const alike =
        header && own && sameColumns(header, own) && each.state === "chosen" && !each.deviceId;
      if (alike || each.key === key) change(each.key, { deviceId });
    });
  }

  async function send(entry: QueuedFile, sessionId: string, signal: AbortSignal) {
    const { key, file } = entry;
    let sent = entry.sent;
    change(key, { state: "sending" });
    try {
      sent ??= await sendResumably(file, signal, (share) => change(key, { share }));
      await attach(entry, sent.uploadId, sessionId);
      await sent.forget();
      change(key, { state: "attached" });
      return true;
    } catch (error) {
      if (!(error instanceof ProblemError)) throw error;
      // Attaching the same upload twice is harmless, so a lost reply cannot duplicate the file.
      change(key, {
        state: "failed",
        failure: error.detail,
        sent: error.status === 404 ? undefined : sent,
      });
      return false;
    }
  }

  const hasQuestions = previews.some(({ data }) => data?.questions.length);
  return {
    files,
    previews,
    hasQuestions,
    change,
    chooseDevice,
    /** A file that cannot be read at all may still be sent: it is kept, with its cause. */
    ready:
      files.length > 0 &&
      !files.some(({ refusal }) => refusal) &&
      !previews.some(({ isLoading }) => isLoading) &&
      !hasQuestions,
    add: (chosen: File[]) => {
      setFiles((all) => [
        ...all,
        ...chosen.map(queued).filter(({ key }) => !all.some((each) => each.key === key)),
      ]);
    },
    remove: (key: string) => setFiles((all) => all.filter((each) => each.key !== key)),
    /** Whether every file is now in the session. One failure does not hold the others back. */
    async sendAll(sessionId: string, signal: AbortSignal) {
      const outcomes = [];
      for (const entry of files.filter(({ state }) => state !== "attached")) {
        outcomes.push(await send(entry, sessionId, signal));
      }
      return outcomes.every(Boolean);
    },
  };
}
