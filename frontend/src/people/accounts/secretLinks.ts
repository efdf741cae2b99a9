import { useLocation } from "react-router";

import { SIGNING_IN } from "@/core/api/cache";

/** A link's secret rides in the fragment, which no server or proxy logs. */
export function useLinkSecret() {
  return useLocation().hash.slice(1);
}

/** Options of a request that signs in by a link. The secret does not stay under Back. */
export const ENTERING = { ...SIGNING_IN, onSuccess: () => location.replace("/") };
