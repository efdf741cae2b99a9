import { Burger, Group, NavLink } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import {
  IconActivity,
  IconChartDots,
  IconChecklist,
  IconKey,
  IconLogout,
  IconScan,
  IconTargetArrow,
  IconUpload,
  IconUserCircle,
  IconUsers,
} from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { Outlet, NavLink as RouteLink } from "react-router";

import { useMe } from "@/accounts/me";
import { http } from "@/api/client";
import { useJobEvents } from "@/jobs/events";

import { Brand } from "./Brand";
import classes from "./shell.module.css";

const TRAINEE_LINKS = [{ to: "/", label: "My sessions", Icon: IconActivity }];
const STAFF_LINKS = [
  { to: "/", label: "Sessions", Icon: IconActivity },
  { to: "/upload", label: "Upload", Icon: IconUpload },
  { to: "/subjects", label: "Subjects", Icon: IconUsers },
  { to: "/tasks", label: "Tasks", Icon: IconChecklist },
  { to: "/skill-models", label: "Skill models", Icon: IconTargetArrow },
  { to: "/figures", label: "Cohort figures", Icon: IconChartDots },
  { to: "/detectors", label: "Detectors", Icon: IconScan },
  { to: "/accounts", label: "Accounts", Icon: IconKey },
];

/** The navigation around every page of a signed-in person. */
export function Frame() {
  const me = useMe();
  const [open, { toggle, close }] = useDisclosure();
  const signOut = useMutation({
    meta: { leavesPage: true },
    async mutationFn() {
      await http.POST("/api/v1/auth/sign-out");
      // A fresh page leaves nothing of this person in memory for the next.
      location.assign("/");
    },
  });
  useJobEvents();

  return (
    <div className={classes.frame}>
      <header className={classes.side}>
        <a href="#main" className={classes.skip}>
          Skip to the content
        </a>
        <Group justify="space-between">
          <Brand />
          <Burger
            opened={open}
            onClick={toggle}
            hiddenFrom="md"
            size="sm"
            aria-label="Menu"
            aria-expanded={open}
          />
        </Group>
        <nav className={classes.navigation} data-open={open || undefined} onClick={close}>
          {(me.isStaff ? STAFF_LINKS : TRAINEE_LINKS).map(({ to, label, Icon }) => (
            <NavLink
              key={to}
              component={RouteLink}
              to={to}
              label={label}
              leftSection={<Icon size={19} />}
            />
          ))}
          <NavLink
            component={RouteLink}
            to="/my-account"
            mt="auto"
            label="My account"
            description={me.name}
            leftSection={<IconUserCircle size={19} />}
          />
          <NavLink
            component="button"
            label="Sign out"
            leftSection={<IconLogout size={19} />}
            onClick={() => signOut.mutate()}
          />
        </nav>
      </header>
      <main id="main" className={classes.main}>
        <Outlet />
      </main>
    </div>
  );
}
