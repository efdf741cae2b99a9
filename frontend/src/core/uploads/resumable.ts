import { defaultOptions, DetailedError, Upload } from "tus-js-client";

import { OWN_PAGE_HEADER } from "@/core/api/client";
import { ProblemError } from "@/core/api/problems";

const CHUNK_BYTES = 16_000_000;

export interface SentFile {
  uploadId: string;
  /** Call once the file is attached. Until then, choosing it again finds it on the server. */
  forget: () => Promise<void>;
}

function problemOf(error: Error) {
  const reply = error instanceof DetailedError && error.originalResponse;
  return reply
    ? ProblemError.fromReply(reply.getStatus(), reply.getBody())
    : ProblemError.unreachable();
}

/** Sends a file by tus, from where an earlier try in this browser stopped. */
export async function sendResumably(
  file: File,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<SentFile> {
  const upload = new Upload(file, {
    endpoint: "/api/v1/uploads",
    headers: OWN_PAGE_HEADER,
    metadata: { filename: file.name },
    chunkSize: CHUNK_BYTES,
    onProgress: (sent, total) => onProgress(total ? sent / total : 1),
  });
  const earlier = (await upload.findPreviousUploads()).at(-1);
  if (earlier) upload.resumeFromPreviousUpload(earlier);

  await new Promise((resolve, reject) => {
    function pause() {
      void upload.abort();
      reject(new ProblemError(0, "Paused. Continuing sends only the rest."));
    }
    if (signal.aborted) return pause();
    signal.addEventListener("abort", pause);
    upload.options.onSuccess = resolve;
    upload.options.onError = (error) => reject(problemOf(error));
    upload.start();
  });

  return {
    uploadId: upload.url!.split("/").at(-1)!,
    async forget() {
      for (const { urlStorageKey } of await upload.findPreviousUploads()) {
        await defaultOptions.urlStorage.removeUpload(urlStorageKey);
      }
    },
  };
}
