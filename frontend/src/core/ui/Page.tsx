import { Anchor, Group, Stack, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "react-router";

interface Props {
  title: string;
  lead?: ReactNode;
  back?: { to: string; label: string };
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, lead, back, actions, children }: Props) {
  return (
    <Stack gap="lg">
      <title>{`${title} · Surehand`}</title>
      <Group justify="space-between" align="flex-end">
        <Stack gap={2} flex="1 1 20rem">
          {back && (
            <Anchor component={Link} to={back.to} size="sm" w="fit-content">
              <span aria-hidden>← </span>
              {back.label}
            </Anchor>
          )}
          <Title order={1}>{title}</Title>
          {lead && (
            <Text c="dimmed" component="div" maw="48rem">
              {lead}
            </Text>
          )}
        </Stack>
        {actions && <Group gap="xs">{actions}</Group>}
      </Group>
      {children}
    </Stack>
  );
}
