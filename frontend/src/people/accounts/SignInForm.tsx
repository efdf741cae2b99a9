import { PasswordInput, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import type { ReactNode } from "react";

import { IN_FORM } from "@/core/api/cache";
import { api } from "@/core/api/client";
import { Form } from "@/core/ui/Form";

interface Props {
  /** Where it must be this account. */
  email?: string;
  onSignedIn: () => unknown;
  actions?: ReactNode;
}

export function SignInForm({ email, onSignedIn, actions }: Props) {
  const form = useForm({ initialValues: { email: email ?? "", password: "" } });
  const signIn = api.useMutation("post", "/api/v1/auth/sign-in", {
    ...IN_FORM,
    onSuccess: onSignedIn,
  });
  return (
    <Form
      submitLabel="Sign in"
      request={signIn}
      actions={actions}
      onSubmit={() => signIn.mutate({ body: form.values })}
    >
      <TextInput
        label="Email"
        type="email"
        autoComplete="username"
        readOnly={!!email}
        required
        {...form.getInputProps("email")}
      />
      <PasswordInput
        label="Password"
        autoComplete="current-password"
        data-autofocus
        required
        {...form.getInputProps("password")}
      />
    </Form>
  );
}
