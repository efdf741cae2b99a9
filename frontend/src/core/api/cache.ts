import { notifications } from "@mantine/notifications";
import { MutationCache, QueryCache, QueryClient } from "@tanstack/react-query";

import { api } from "./client";
import type { Failure } from "./problems";

declare module "@tanstack/react-query" {
  interface Register {
    defaultError: Failure;
    mutationMeta: { showsOwnFailure?: boolean; leavesPage?: boolean };
  }
}

/** For a mutation whose form shows a failure in place. Any other's appears as a notification. */
export const IN_FORM = { meta: { showsOwnFailure: true } };

/** For a sign-in. A fresh page follows, which holds nothing cached for someone else. */
export const SIGNING_IN = { meta: { showsOwnFailure: true, leavesPage: true } };

export const meQuery = api.queryOptions("get", "/api/v1/me");

export const queryClient: QueryClient = new QueryClient({
  defaultOptions: {
    queries: {
      staleTime: 5_000,
      networkMode: "always",
      retry: (count, { status }) => count < 2 && (status === 0 || status >= 500),
    },
    mutations: { networkMode: "always" },
  },
  queryCache: new QueryCache({
    onError({ status }, { queryKey }) {
      const askedWhoIsSignedIn = queryKey[1] === meQuery.queryKey[1];
      if (status === 401 && !askedWhoIsSignedIn) void queryClient.invalidateQueries(meQuery);
    },
  }),
  mutationCache: new MutationCache({
    // One change can alter most pages (a consent alters models, reports and videos), and only
    // what is on screen is fetched again.
    onSuccess: (_data, _variables, _context, { meta }) => meta?.leavesPage ?? refreshAll(),
    onError({ detail }, _variables, _context, { meta }) {
      if (!meta?.showsOwnFailure) notifications.show({ color: "red", message: detail });
    },
  }),
});

export async function refreshAll() {
  // A reply that is already on its way may predate the change, so it is awaited and asked again.
  await queryClient.refetchQueries({ fetchStatus: "fetching" }, { cancelRefetch: false });
  await queryClient.invalidateQueries(undefined, { cancelRefetch: false });
}
