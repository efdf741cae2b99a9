import { ModalsProvider } from "@mantine/modals";
import { IconFlask } from "@tabler/icons-react";
import { Outlet, ScrollRestoration } from "react-router";

import { DialogHost } from "@/core/ui/dialogs";

import { useAbout } from "./about";
import { LeaveGuard } from "./LeaveGuard";
import classes from "./shell.module.css";

export function Root() {
  return (
    <ModalsProvider>
      {useAbout()?.simulated && (
        <aside className={classes.simulated} aria-label="Simulated lab">
          <IconFlask size={16} aria-hidden />
          <span>
            <b>Simulated lab.</b> No real people were measured.
          </span>
        </aside>
      )}
      <Outlet />
      <DialogHost />
      <LeaveGuard />
      <ScrollRestoration />
    </ModalsProvider>
  );
}
