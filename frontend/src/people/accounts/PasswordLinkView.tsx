import { Stack, Text } from "@mantine/core";

import type { PasswordLink } from "@/core/api/schema";
import { Notice } from "@/core/ui/Notice";
import { SecretField } from "@/core/ui/SecretField";

export function PasswordLinkView({
  link: { account, url, emailed, mail_error },
}: {
  link: PasswordLink;
}) {
  return (
    <Stack>
      {mail_error && (
        <Notice tone="warning" title="The email could not be sent">
          {mail_error}
        </Notice>
      )}
      <Text size="sm">
        {emailed ? "This link has been emailed" : "Send this link"} to {account.name} (
        {account.email}), who chooses a password with it. It works once, and is shown only now.
      </Text>
      <SecretField label="Link" value={url} />
    </Stack>
  );
}
