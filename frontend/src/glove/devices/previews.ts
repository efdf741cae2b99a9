import { queryOptions } from "@tanstack/react-query";

import { api, http, WHOLE_LIST } from "@/core/api/client";
import { fileBody } from "@/core/api/forms";
import type { ReadingPreview } from "@/core/api/schema";

const SAMPLE_BYTES = 256_000;
const NEWLINE = 0x0a;

/** With the device that gave it, where that is not the one asked for. */
export type Preview = ReadingPreview & { found?: string | null };

export type PreviewSource = (deviceId: string | null) => ReturnType<typeof previewOptions>;

function previewOptions(key: unknown[], fetch: () => Promise<{ data?: Preview }>) {
  return queryOptions({
    queryKey: ["reading preview", ...key],
    queryFn: async () => (await fetch()).data!,
    // A preview may cost an upload, so it lasts while it is shown, and no longer.
    staleTime: "static",
    gcTime: 0,
  });
}

/** Enough of a file to see how it reads. A workbook cannot be cut. */
async function sampleOf(file: File) {
  if (file.size <= SAMPLE_BYTES || /\.(xls[xmb]?|ods)$/i.test(file.name)) return file;
  const start = new Uint8Array(await file.slice(0, SAMPLE_BYTES + 1).arrayBuffer());
  const lineEnd = start.lastIndexOf(NEWLINE, SAMPLE_BYTES - 1);
  if (lineEnd < 0) return file;
  // In little-endian UTF-16, a zero byte completes the newline.
  return file.slice(0, lineEnd + (start[0] === 0xff ? 2 : 1));
}

async function fetchPreview(file: File, device_id: string | null) {
  return http.POST("/api/v1/devices/preview", {
    params: { query: { device_id } },
    ...fileBody(await sampleOf(file), file.name),
  });
}

export function previewOfFile(file: File): PreviewSource {
  return (deviceId) =>
    previewOptions([file.name, file.size, file.lastModified, deviceId], () =>
      fetchPreview(file, deviceId),
    );
}

/** The file as the server will read it. A new `round` asks again, since devices have changed. */
export function previewOfUpload(file: File, deviceId: string | null, round: number) {
  const key = ["upload", file.name, file.size, file.lastModified, deviceId, round];
  return previewOptions(key, async () => {
    if (deviceId) return fetchPreview(file, deviceId);
    const sample = fileBody(await sampleOf(file), file.name);
    const { data } = await http.POST("/api/v1/devices/match", sample);
    return { data: { ...data!.preview, found: data!.device_id } };
  });
}

export function previewOfRecording(recording_id: string): PreviewSource {
  return (device_id) =>
    previewOptions([recording_id, device_id], () =>
      http.GET("/api/v1/recordings/{recording_id}/preview", {
        params: { path: { recording_id }, query: { device_id } },
      }),
    );
}

export const useDevicesQuery = () => api.useQuery("get", "/api/v1/devices", WHOLE_LIST);
export const useDevices = () => useDevicesQuery().data?.items ?? [];

export function sameColumns(first: readonly string[], second: readonly string[]) {
  return first.length === second.length && first.every((name, place) => name === second[place]);
}
