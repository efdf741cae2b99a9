import { useQuery } from "@tanstack/react-query";
import { lazy, Suspense } from "react";
import { Outlet } from "react-router";

import { meQuery } from "@/core/api/cache";
import { MeContext, useMe } from "@/core/auth/me";
import { RefusedPage } from "@/core/shell/errorPages";
import { Loaded, Waiting } from "@/core/ui/Loaded";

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
          <Outlet />
        </MeContext>
      )}
    </Loaded>
  );
}

export function StaffOnly() {
  if (useMe().isStaff) return <Outlet />;
  return <RefusedPage>This page is for educators and admins.</RefusedPage>;
}
