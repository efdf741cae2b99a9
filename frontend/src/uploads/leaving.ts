import type { RefObject } from "react";

import { useUnsaved } from "@/ui/unsaved";

/** Keeps the page open during a transfer. */
export function useStayDuring(transfer: RefObject<AbortController | null>) {
  useUnsaved("transfer", () => transfer.current !== null);
}
