import type { RefObject } from "react";

import { useUnsaved } from "@/core/ui/unsaved";

/** Keeps the page open during a transfer. */
export function useTransferGuard(transfer: RefObject<AbortController | null>) {
  useUnsaved("transfer", () => transfer.current !== null);
}
