import { useQuery } from "@tanstack/react-query";
import { lazy, Suspense } from "react";
import { Outlet } from "react-router";

import { meQuery } from "@/api/cache";
import { RefusedPage } from "@/shell/errorPages";
import { Frame } from "@/shell/Frame";
import { Loaded, Waiting } from "@/ui/Loaded";

import { MeContext, useMe } from "./me";

const SignInPage = lazy(() => import("./SignInPage"));

/** Asks for a sign-in in place, so that the address still leads where it did. */
export function SignedIn() {
  // Asking again would clear the refusal for a moment, and with it a half-typed form.
  const me = useQuery({ ...meQuery, refetchOnWindowFocus: ({ state }) => !state.error });
  if (me.error?.status === 401) {
    return (
      <Suspense fallback={<Waiting />}>
        <SignInPage />
      </Suspense>
    );
  }
  return (
    <Loaded query={me}>
      {(account) => (
        <MeContext value={account}>
          <Frame />
        </MeContext>
      )}
    </Loaded>
  );
}

export function StaffOnly() {
  if (useMe().isStaff) return <Outlet />;
  return <RefusedPage>This page is for educators and admins.</RefusedPage>;
}
