import { Container, Paper, Stack, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";

import { Brand } from "@/core/shell/Brand";

interface Props {
  title: string;
  lead?: string;
  children: ReactNode;
}

/** The frame of the pages that come before a sign-in. */
export function AuthLayout({ title, lead, children }: Props) {
  return (
    <Container component="main" size={440} py="10vh">
      <title>{`${title} · Surehand`}</title>
      <Stack align="center" gap={4} mb="lg">
        <Brand />
        <Text c="dimmed" size="sm">
          Surgical skill, measured from hand motion
        </Text>
      </Stack>
      <Paper withBorder p="xl" shadow="xs">
        <Stack>
          <Title order={1} size="1.3rem">
            {title}
          </Title>
          {lead && (
            <Text size="sm" c="dimmed">
              {lead}
            </Text>
          )}
          {children}
        </Stack>
      </Paper>
    </Container>
  );
}
