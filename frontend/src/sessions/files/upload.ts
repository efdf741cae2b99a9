import { http } from "@/core/api/client";
import { ProblemError } from "@/core/api/problems";
import type { About } from "@/core/api/schema";
import { formatBytes } from "@/core/ui/format";
import { sendResumably, type SentFile } from "@/core/uploads/resumable";

const VIDEO_NAME = /\.(mp4|m4v|mov|mkv|webm|avi|wmv|asf|mts|m2ts|ts|3gp)$/i;

export interface SessionFile {
  file: File;
  kind: "recording" | "video";
  deviceId?: string | null;
  cameraId?: string | null;
}

export type Attachment = Awaited<ReturnType<typeof uploadToSession>>;

export const fileKey = (file: File) => [file.name, file.size, file.lastModified].join("/");

export function kindOf(file: File): SessionFile["kind"] {
  return file.type.startsWith("video/") || VIDEO_NAME.test(file.name) ? "video" : "recording";
}

export function sizeError({ file, kind }: SessionFile, about?: About) {
  const limit = kind === "video" ? about?.max_video_bytes : about?.max_recording_bytes;
  if (limit && file.size > limit) return `This file is over the limit of ${formatBytes(limit)}.`;
}

function attach({ kind, deviceId, cameraId }: SessionFile, upload_id: string, session_id: string) {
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

const awaitingAttachment = new WeakMap<File, SentFile>();

interface Route {
  /** Asked once the file has arrived, so that a failed transfer leaves no empty session. */
  sessionId: () => Promise<string>;
  signal: AbortSignal;
  onProgress: (share: number) => void;
}

/** Sends a file and puts it in a session. After a failure, calling again does only what is left. */
export async function uploadToSession(
  sessionFile: SessionFile,
  { sessionId, signal, onProgress }: Route,
) {
  const { file } = sessionFile;
  const sent = awaitingAttachment.get(file) ?? (await sendResumably(file, signal, onProgress));
  awaitingAttachment.set(file, sent);
  try {
    // Attaching the same upload twice is harmless, so a lost reply cannot duplicate the file.
    const { data } = await attach(sessionFile, sent.uploadId, await sessionId());
    await sent.forget();
    awaitingAttachment.delete(file);
    return data!;
  } catch (error) {
    if (error instanceof ProblemError && error.status === 404) awaitingAttachment.delete(file);
    throw error;
  }
}

/** Why `uploadToSession` failed. Whatever is not the server's or the network's doing is the file's. */
export const failureOf = (error: unknown) =>
  error instanceof ProblemError ? error.detail : "The file could not be read.";
