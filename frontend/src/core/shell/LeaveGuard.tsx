import { notifications } from "@mantine/notifications";
import { useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import { useBeforeUnload, useBlocker } from "react-router";

import { unlessUnsaved, unsavedKinds } from "@/core/ui/unsaved";

/** The application's one blocker, since the router heeds no second. `useUnsaved` feeds it. */
export function LeaveGuard() {
  const queryClient = useQueryClient();
  const blocker = useBlocker(
    ({ currentLocation: from, nextLocation: to }) =>
      from.pathname + from.search !== to.pathname + to.search && unsavedKinds().length > 0,
  );
  useEffect(() => {
    if (blocker.state !== "blocked") return;
    if (!unsavedKinds().includes("transfer")) return unlessUnsaved(blocker.proceed);
    notifications.show({ message: "Files are still being sent. Wait for them, or pause first." });
    blocker.reset();
  }, [blocker]);
  useBeforeUnload((event) => {
    // Changes that save themselves, such as a video's corrections, wait their turn in a scope.
    const waiting = queryClient.isMutating({ predicate: ({ options }) => !!options.scope });
    if (waiting || unsavedKinds().length) event.preventDefault();
  });
  return null;
}
