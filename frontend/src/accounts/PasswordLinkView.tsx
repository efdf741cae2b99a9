import { Stack, Text } from "@mantine/core";

import type { PasswordLink } from "@/api/schema";
import { SecretField } from "@/ui/SecretField";

export function PasswordLinkView({ link: { account, url } }: { link: PasswordLink }) {
  return (
    <Stack>
      <Text size="sm">
        Send this link to {account.name} ({account.email}), who chooses a password with it. It works
        once, and is shown only now.
      </Text>
      <SecretField label="Link" value={url} />
    </Stack>
  );
}
