import { ModalsProvider } from "@mantine/modals";
import { IconFlask } from "@tabler/icons-react";
import { Outlet, ScrollRestoration } from "react-router";

import { useAbout } from "./about";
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
      <ScrollRestoration />
    </ModalsProvider>
  );
}
