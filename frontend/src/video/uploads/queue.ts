import { useQueries } from "@tanstack/react-query";
import { useState } from "react";

import { useAbout } from "@/core/shell/about";
import { previewOfUpload, sameColumns } from "@/glove/devices/previews";
import {
  uploadToSession,
  failureOf,
  fileKey,
  kindOf,
  type SessionFile,
  sizeError,
} from "@/sessions/files/upload";

export interface QueuedFile extends SessionFile {
  key: string;
  state: "chosen" | "sending" | "failed" | "attached";
  /** Why it cannot be sent at all. */
  refusal?: string;
  failure?: string;
  share: number;
  deviceId: string | null;
  cameraId: string | null;
}

export type UploadQueue = ReturnType<typeof useUploadQueue>;

/** The files chosen for one session, with how each will be read and how far it has got. */
export function useUploadQueue() {
  const about = useAbout();
  const [files, setFiles] = useState<QueuedFile[]>([]);
  const [round, setRound] = useState(0);
  const previews = useQueries({
    queries: files.map(({ file, kind, deviceId, refusal }) => ({
      ...previewOfUpload(file, deviceId, round),
      enabled: kind === "recording" && !refusal,
    })),
  });

  function change(key: string, changes: Partial<QueuedFile>) {
    setFiles((all) => all.map((each) => (each.key === key ? { ...each, ...changes } : each)));
  }

  function queued(file: File): QueuedFile {
    const [key, kind] = [fileKey(file), kindOf(file)];
    const tooLarge = sizeError({ file, kind }, about);
    const refusal = tooLarge && `${tooLarge} Remove it to go on.`;
    return { key, file, kind, refusal, state: "chosen", share: 0, deviceId: null, cameraId: null };
  }

  /** One answer serves every waiting file with the same columns, as when each is a repetition. */
  function chooseDevice(key: string, deviceId: string | null) {
    setRound((last) => last + 1);
    const header = previews[files.findIndex((each) => each.key === key)]?.data?.header;
    files.forEach((each, place) => {
      const own = previews[place]?.data?.header;
      const alike =
        header && own && sameColumns(header, own) && each.state === "chosen" && !each.deviceId;
      if (alike || each.key === key) change(each.key, { deviceId });
    });
  }

  async function send(entry: QueuedFile, sessionId: string, signal: AbortSignal) {
    const { key } = entry;
    change(key, { state: "sending" });
    try {
      await uploadToSession(entry, {
        sessionId: () => Promise.resolve(sessionId),
        signal,
        onProgress: (share) => change(key, { share }),
      });
      change(key, { state: "attached" });
      return true;
    } catch (error) {
      change(key, { state: "failed", failure: failureOf(error) });
      return false;
    }
  }

  const hasQuestions = previews.some(({ data }) =>
    data?.questions.some(({ required }) => required),
  );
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
      const isFirst = ({ key }: QueuedFile, place: number, all: QueuedFile[]) =>
        all.findIndex((each) => each.key === key) === place;
      setFiles((all) => [...all, ...chosen.map(queued)].filter(isFirst));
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
