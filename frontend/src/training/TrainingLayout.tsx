import { Link, Outlet, useLocation } from "react-router";

import { isCurrent } from "@/core/shell/sections";

import { TRAINING_TABS } from "./tabs";
import classes from "./tabs.module.css";

export function TrainingLayout() {
  const { pathname } = useLocation();
  return (
    <>
      <nav aria-label="Detectors and their training" className={classes.tabs}>
        {TRAINING_TABS.map((tab) => (
          <Link key={tab.to} to={tab.to} aria-current={isCurrent(tab, pathname) && "page"}>
            {tab.label}
          </Link>
        ))}
      </nav>
      <Outlet />
    </>
  );
}
