import type { ComponentType } from "react";
import { createBrowserRouter } from "react-router";

import { SignedIn, StaffOnly } from "@/accounts/gates";
import { CrashPage, MissingPage } from "@/shell/errorPages";
import { Root } from "@/shell/Root";
import { Waiting } from "@/ui/Loaded";

function page(path: string, load: () => Promise<{ default: ComponentType }>) {
  return { path, lazy: async () => ({ Component: (await load()).default }) };
}

const staffPages: never[] = [];

export const router = createBrowserRouter([
  {
    Component: Root,
    ErrorBoundary: CrashPage,
    HydrateFallback: Waiting,
    children: [
      page("set-up", () => import("@/accounts/SetUpPage")),
      page("choose-password", () => import("@/accounts/ChoosePasswordPage")),
      page("demo", () => import("@/accounts/DemoPage")),
      {
        Component: SignedIn,
        children: [
          { Component: StaffOnly, children: staffPages },
          { path: "*", Component: MissingPage },
        ],
      },
    ],
  },
]);
