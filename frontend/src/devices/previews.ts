import { queryOptions } from "@tanstack/react-query";

import { api, http, WHOLE_LIST } from "@/api/client";
import { fileBody } from "@/api/forms";
import type { DeviceStatus, ReadingPreview } from "@/api/schema";

const SAMPLE_BYTES = 256_000;
const NEWLINE = 0x0a;

export type PreviewSource = (deviceId: string | null) => ReturnType<typeof previewOptions>;

function previewOptions(key: unknown[], fetch: () => Promise<{ data?: ReadingPreview }>) {
  return queryOptions({
    queryKey: ["reading preview", ...key],
    queryFn: async () => (await fetch()).data!,
    staleTime: "static",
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

export function previewOfFile(file: File): PreviewSource {
  return (device_id) =>
    previewOptions([file.name, file.size, file.lastModified, device_id], async () =>
      http.POST("/api/v1/devices/preview", {
        params: { query: { device_id } },
        ...fileBody(await sampleOf(file), file.name),
      }),
    );
}

export function previewOfRecording(recording_id: string): PreviewSource {
  return (device_id) =>
    previewOptions([recording_id, device_id], () =>
      http.GET("/api/v1/recordings/{recording_id}/preview", {
        params: { path: { recording_id }, query: { device_id } },
      }),
    );
}

export function useDevices() {
  return api.useQuery("get", "/api/v1/devices", WHOLE_LIST).data?.items ?? [];
}

export function sameColumns(first: readonly string[], second: readonly string[]) {
  return first.length === second.length && first.every((name, place) => name === second[place]);
}

export function savedDevicesFor(preview: ReadingPreview, devices: DeviceStatus[]) {
  return devices.filter(
    ({ built_in, reading }) =>
      !built_in &&
      sameColumns(
        reading.columns.map(({ name }) => name),
        preview.header,
      ),
  );
}
