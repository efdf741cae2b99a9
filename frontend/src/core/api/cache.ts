import { notifications } from "@mantine/notifications";
import { MutationCache, QueryCache, QueryClient } from "@tanstack/react-query";

import { api, http } from "./client";
import { changeOfRequest, Invalidator } from "./invalidation";
import type { Failure } from "./problems";

declare module "@tanstack/react-query" {
  interface Register {
    defaultError: Failure;
    mutationMeta: { showsOwnFailure?: boolean };
  }
}

/** For a mutation whose form shows a failure in place. Any other's appears as a notification. */
export const IN_FORM = { meta: { showsOwnFailure: true } };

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
    onError(failure, { queryKey }) {
      if (queryKey[1] !== meQuery.queryKey[1]) checkSignIn(failure);
    },
  }),
  mutationCache: new MutationCache({
    // A mutation is pending until the page shows its outcome.
    onSuccess: () => invalidator.flush(),
    onError(failure, _variables, _context, { meta }) {
      // Of several requests, the first may have succeeded.
      void invalidator.flush();
      checkSignIn(failure);
      if (!meta?.showsOwnFailure) notifications.show({ color: "red", message: failure.detail });
    },
  }),
});

export const invalidator = new Invalidator(queryClient);

http.use({
  onResponse({ request, response, schemaPath, params }) {
    if (response.ok) invalidator.note(changeOfRequest(request.method, schemaPath, params));
  },
});

function checkSignIn({ status }: Failure) {
  // Without an account, the refusal is of a sign-in, and asking again would clear its form.
  const signedIn = queryClient.getQueryData(meQuery.queryKey) !== undefined;
  if (status === 401 && signedIn)
    void queryClient.invalidateQueries(meQuery, { cancelRefetch: false });
}
