import { Anchor, Burger, Group, NavLink, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconLogout, IconUserCircle } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { Fragment } from "react";
import { Link, Outlet, NavLink as RouteLink, useLocation } from "react-router";

import { http } from "@/core/api/client";
import { useMe } from "@/core/auth/me";
import { useJobEvents } from "@/core/jobs/events";
import { useAbout } from "@/core/shell/about";
import { Brand } from "@/core/shell/Brand";
import { isCurrent } from "@/core/shell/sections";
import { forgetUnsaved, unlessUnsaved } from "@/core/ui/unsaved";

import { type Entry, staffLinks, traineeLinks } from "./links";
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
  // A browser keeps assets for good, and this one has no hash in its name.
  const licences = `/assets/licences.txt?${useAbout()?.version ?? ""}`;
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
        <nav
          aria-label="Main"
          className={classes.navigation}
          data-open={open || undefined}
          onClick={close}
        >
          {Object.entries(me.isStaff ? staffLinks(me.isAdmin) : traineeLinks(me.subject_id)).map(
            ([heading, links]) => (
              <Fragment key={heading}>
                {heading && (
                  <Text size="xs" c="dimmed" fw={600} px="sm" mt="sm">
                    {heading}
                  </Text>
                )}
                {links.map((entry) => (
                  <MenuLink key={entry.to} entry={entry} />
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
          <Anchor href={licences} target="_blank" size="xs" c="dimmed" px="sm" pt={4}>
            Open-source licences
          </Anchor>
        </nav>
      </header>
      <main id="main" className={classes.main}>
        <Outlet />
      </main>
    </div>
  );
}

function MenuLink({ entry }: { entry: Entry }) {
  const { to, label, Icon } = entry;
  const current = isCurrent(entry, useLocation().pathname);
  return (
    <NavLink
      component={Link}
      to={to}
      label={label}
      aria-current={current && "page"}
      leftSection={<Icon size={19} />}
    />
  );
}
