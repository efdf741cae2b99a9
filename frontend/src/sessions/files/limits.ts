import type { About } from "@/core/api/schema";
import { formatBytes, formatCount } from "@/core/ui/format";

export function videoLimits({ max_video_bytes, max_video_hours, max_video_side }: About) {
  const pixels = `${max_video_side} × ${Math.floor((max_video_side * 9) / 16)} pixels`;
  const length = formatCount(max_video_hours, "hour");
  return `Videos up to ${formatBytes(max_video_bytes)}, ${length} and ${pixels} each, as MP4, MOV, MKV, WebM, AVI, WMV or MTS.`;
}
