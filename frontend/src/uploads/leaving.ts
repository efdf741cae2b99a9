import { notifications } from "@mantine/notifications";
import { type RefObject, useEffect } from "react";
import { useBeforeUnload, useBlocker } from "react-router";

/** Keeps the page open while a transfer runs, since nobody would see it fail otherwise. */
export function useStayDuring(transfer: RefObject<AbortController | null>) {
  const blocker = useBlocker(() => transfer.current !== null);
  useEffect(() => {
    if (blocker.state !== "blocked") return;
    notifications.show({ message: "Files are still being sent. Wait for them, or pause first." });
    blocker.reset();
  }, [blocker]);
  useBeforeUnload((event) => {
    if (transfer.current) event.preventDefault();
  });
}
