import createFetchClient from "openapi-fetch";
import createQueryHooks from "openapi-react-query";

import { ProblemError } from "./problems";
import type { paths } from "./schema";

/** Proves to the server that a change made with the cookie comes from its own pages. */
export const OWN_PAGE_HEADER = { "X-Requested-With": "surehand" };

/** For lists short enough to show whole, such as a lab's tasks. */
export const WHOLE_LIST = { params: { query: { limit: 500 } } };

/** Every failure, the network's included, is thrown as a `ProblemError`. */
export const http = createFetchClient<paths>({ headers: OWN_PAGE_HEADER });

http.use({
  async onResponse({ response }) {
    if (!response.ok) throw ProblemError.fromReply(response.status, await response.text());
  },
  onError: ({ request }) => (request.signal.aborted ? undefined : ProblemError.unreachable()),
});

export const api = createQueryHooks(http);
