import { useLocation } from "react-router";

import { IN_FORM } from "@/core/api/cache";

/** A link's secret rides in the fragment, which no server or proxy logs. */
export function useLinkSecret() {
  return useLocation().hash.slice(1);
}

/** Options of a request that signs in by a link. The secret does not stay under Back. */
export const ENTERING = { ...IN_FORM, onSuccess: () => location.replace("/") };
