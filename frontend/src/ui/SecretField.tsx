import { Button, CopyButton, Group, TextInput } from "@mantine/core";

/** A link or token that is shown only once. */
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
      {/* Browsers offer the clipboard only over HTTPS and on the server's own computer. */}
      {isSecureContext && (
        <CopyButton value={value}>
          {({ copied, copy }) => <Button onClick={copy}>{copied ? "Copied" : "Copy"}</Button>}
        </CopyButton>
      )}
    </Group>
  );
}
