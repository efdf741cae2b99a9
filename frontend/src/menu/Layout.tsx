import { Burger, Group, NavLink, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconLogout, IconUserCircle } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { Fragment } from "react";
import { Outlet, NavLink as RouteLink } from "react-router";

import { http } from "@/core/api/client";
import { useMe } from "@/core/auth/me";
import { useJobEvents } from "@/core/jobs/events";
import { Brand } from "@/core/shell/Brand";
import { forgetUnsaved, unlessUnsaved } from "@/core/ui/unsaved";

import { staffLinks, traineeLinks } from "./links";
import classes from "./menu.module.css";

/** The navigation around every page of a signed-in person. */
export function Layout() {
  const me = useMe();
  const [open, { toggle, close }] = useDisclosure();
  const signOut = useMutation({
    async mutationFn() {
      await http.POST("/api/v1/auth/sign-out");
      forgetUnsaved();
      // A fresh page leaves nothing of this person in memory for the next.
      location.assign("/");
    },
  });
  useJobEvents();

  return (
    <div className={classes.layout}>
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
          {Object.entries(me.isStaff ? staffLinks(me.isAdmin) : traineeLinks(me.subject_id)).map(
            ([heading, links]) => (
              <Fragment key={heading}>
                {heading && (
                  <Text size="xs" c="dimmed" fw={600} px="sm" mt="sm">
                    {heading}
                  </Text>
                )}
                {links.map(({ to, label, Icon }) => (
                  <NavLink
                    key={to}
                    component={RouteLink}
                    to={to}
                    label={label}
                    leftSection={<Icon size={19} />}
                  />
                ))}
              </Fragment>
            ),
          )}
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
            onClick={() => unlessUnsaved(signOut.mutate)}
          />
        </nav>
      </header>
      <main id="main" className={classes.main}>
        <Outlet />
      </main>
    </div>
  );
}
