import type { CameraOutput } from "@/core/api/schema";

/** Where some set-ups hide faces, those that do not say so, since choosing one shows everything. */
export function cameraOptions(cameras: CameraOutput[] = []) {
  const someMasked = cameras.some(({ masked }) => masked);
  return cameras.map(({ id, name, masked }) => ({
    value: id,
    label: someMasked && !masked ? `${name} (no masks)` : name,
  }));
}
