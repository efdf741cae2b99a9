import { vi } from "vitest";

import * as resumable from "@/core/uploads/resumable";

export const arrived = ({ name }: File) => ({ uploadId: name, forget: () => Promise.resolve() });

/** Every file arrives at once, with its name as the upload's id. Browser tests cover tus itself. */
export const fakeTransfers = () =>
  vi.spyOn(resumable, "sendResumably").mockImplementation((file) => Promise.resolve(arrived(file)));
