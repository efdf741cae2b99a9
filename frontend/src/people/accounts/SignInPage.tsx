import { Anchor, PasswordInput, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { Link } from "react-router";

import { IN_FORM } from "@/core/api/cache";
import { api } from "@/core/api/client";
import { useAbout } from "@/core/shell/about";
import { Form } from "@/core/ui/Form";
import { Notice } from "@/core/ui/Notice";

import { AuthLayout } from "./AuthLayout";

export default function SignInPage() {
  const about = useAbout();
  const form = useForm({ initialValues: { email: "", password: "" } });

  const signIn = api.useMutation("post", "/api/v1/auth/sign-in", {
    ...IN_FORM,
    onSuccess: () => location.reload(),
  });
  return (
    <AuthLayout
      title="Sign in"
      lead={
        about?.sends_mail
          ? undefined
          : "Forgotten your password? An educator or admin can make you a link."
      }
    >
      {about?.needs_setup && (
        <Notice>This lab has no account yet. Open the set-up link that the server printed.</Notice>
      )}
      {about?.simulated && <Notice>To enter the demo, open a link that the server printed.</Notice>}
      <Form
        submitLabel="Sign in"
        request={signIn}
        onSubmit={() => signIn.mutate({ body: form.values })}
      >
        <TextInput
          label="Email"
          type="email"
          autoComplete="username"
          required
          {...form.getInputProps("email")}
        />
        <PasswordInput
          label="Password"
          autoComplete="current-password"
          required
          {...form.getInputProps("password")}
        />
      </Form>
      {about?.sends_mail && (
        <Anchor component={Link} to="/forgot-password" size="sm">
          Forgotten your password?
        </Anchor>
      )}
    </AuthLayout>
  );
}
