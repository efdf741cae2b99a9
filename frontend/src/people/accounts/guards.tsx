import { useQuery } from "@tanstack/react-query";
import { lazy, Suspense, useEffect, useState } from "react";
import { Outlet } from "react-router";

import { meQuery } from "@/core/api/cache";
import type { AccountOutput } from "@/core/api/schema";
import { MeContext, useMe } from "@/core/auth/me";
import { RefusedPage } from "@/core/shell/errorPages";
import { Loaded, Waiting } from "@/core/ui/Loaded";
import { reloadDiscarding } from "@/core/ui/unsaved";

// Not lazy: after an update of the server, an open page could no longer load it.
import { SignInAgain } from "./SignInAgain";

const SignInPage = lazy(() => import("./SignInPage"));

/** Asks for a sign-in in place, so that the address still leads where it did. */
export function SignedIn() {
  // With no account, asking again would clear the refusal for a moment, and a half-typed form.
  const me = useQuery({
    ...meQuery,
    refetchOnWindowFocus: ({ state }) => !!state.data || !state.error,
  });
  // A lost connection must not uncover the page: only an account in reply does.
  const [refused, setRefused] = useState(false);
  if (!refused && me.error?.status === 401) setRefused(true);
  if (refused && me.isSuccess) setRefused(false);
  if (refused && !me.data) {
    return (
      <Suspense fallback={<Waiting />}>
        <SignInPage />
      </Suspense>
    );
  }
  return (
    <Loaded query={me}>{(account) => <AsAccount account={account} expired={refused} />}</Loaded>
  );
}

function AsAccount({ account, expired }: { account: AccountOutput; expired: boolean }) {
  const [firstId] = useState(account.id);
  // Someone else has signed in, in another tab.
  const replaced = account.id !== firstId;
  useEffect(() => {
    if (replaced) reloadDiscarding();
  }, [replaced]);
  if (replaced) return <Waiting />;
  return (
    <MeContext value={account}>
      <Outlet />
      {expired && <SignInAgain account={account} />}
    </MeContext>
  );
}

export function StaffOnly() {
  if (useMe().isStaff) return <Outlet />;
  return <RefusedPage>This page is for educators and admins.</RefusedPage>;
}
