import { Button, Container } from "@mantine/core";
import { IconAlertTriangle, IconLock, IconMapOff } from "@tabler/icons-react";
import { Link } from "react-router";

import { EmptyState } from "@/core/ui/EmptyState";
import { Page } from "@/core/ui/Page";

const HOME = (
  <Button component={Link} to="/">
    Go to the sessions
  </Button>
);

export function MissingPage() {
  return (
    <Page title="Page not found">
      <EmptyState icon={IconMapOff} title="There is nothing at this address" action={HOME}>
        Check the link, or start from the sessions.
      </EmptyState>
    </Page>
  );
}

export function RefusedPage({ children }: { children: string }) {
  return (
    <Page title="Not available">
      <EmptyState icon={IconLock} title="You cannot open this page" action={HOME}>
        {children}
      </EmptyState>
    </Page>
  );
}

export function CrashPage() {
  const reload = <Button onClick={() => location.reload()}>Reload</Button>;
  return (
    <Container component="main" py="xl">
      <Page title="Something went wrong">
        <EmptyState icon={IconAlertTriangle} title="This page could not be shown" action={reload}>
          Surehand may have been updated, or the connection lost. Nothing that was saved is
          affected.
        </EmptyState>
      </Page>
    </Container>
  );
}
