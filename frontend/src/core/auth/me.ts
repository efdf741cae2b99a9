import { createContext, use } from "react";

import type { AccountOutput } from "@/core/api/schema";

export const MeContext = createContext<AccountOutput | null>(null);

export function useMe() {
  const account = use(MeContext);
  if (!account) throw new Error("useMe is for pages inside SignedIn");
  return { ...account, isStaff: account.role !== "trainee", isAdmin: account.role === "admin" };
}
