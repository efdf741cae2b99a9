import { notifications } from "@mantine/notifications";
import { type RefObject, useEffect } from "react";
import { useBeforeUnload, useBlocker, useNavigate } from "react-router";

import { confirm } from "@/ui/dialogs";
import { formatCount } from "@/ui/format";

const ANYWAY = "leaving anyway";

/** Keeps the page open during a transfer, and asks before `unsent` files are left behind. */
export function useStayDuring(transfer: RefObject<AbortController | null>, unsent = 0) {
  const navigate = useNavigate();
  const blocker = useBlocker(
    ({ nextLocation }) =>
      transfer.current !== null || (unsent > 0 && nextLocation.state !== ANYWAY),
  );
  useEffect(() => {
    if (blocker.state !== "blocked") return;
    if (transfer.current) {
      notifications.show({ message: "Files are still being sent. Wait for them, or pause first." });
    } else {
      confirm(
        {
          title: `${formatCount(unsent, "file has", "files have")} not been uploaded`,
          consequence: "If you leave, you will have to choose them again.",
          action: "Leave anyway",
        },
        () => void navigate(blocker.location, { state: ANYWAY }),
      );
    }
    blocker.reset();
  }, [blocker, navigate, transfer, unsent]);
  useBeforeUnload((event) => {
    if (transfer.current || unsent) event.preventDefault();
  });
}
