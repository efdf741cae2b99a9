import { PasswordInput, type PasswordInputProps } from "@mantine/core";

export function NewPasswordInput(props: PasswordInputProps) {
  return (
    <PasswordInput
      label="New password"
      description="At least 10 characters"
      autoComplete="new-password"
      minLength={10}
      required
      {...props}
    />
  );
}
