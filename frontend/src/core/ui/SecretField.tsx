import { Button, CopyButton, Group, TextInput } from "@mantine/core";

/** A link or token to pass on. */
export function SecretField({ label, value }: { label: string; value: string }) {
  return (
    <Group align="flex-end" gap="xs" wrap="nowrap">
      <TextInput
        label={label}
        value={value}
        readOnly
        flex={1}
        onFocus={(event) => event.target.select()}
      />
      <Copy value={value} />
    </Group>
  );
}

export function Copy({ value }: { value: string }) {
  // Browsers offer the clipboard only over HTTPS and on the server's own computer.
  if (!isSecureContext) return null;
  return (
    <CopyButton value={value}>
      {({ copied, copy }) => <Button onClick={copy}>{copied ? "Copied" : "Copy"}</Button>}
    </CopyButton>
  );
}
