import { PasswordInput } from "@mantine/core";
import { useForm } from "@mantine/form";

import { IN_FORM } from "@/core/api/cache";
import { api } from "@/core/api/client";
import { Form } from "@/core/ui/Form";
import { Notice } from "@/core/ui/Notice";
import { Section } from "@/core/ui/Section";

import { NewPasswordInput } from "./NewPasswordInput";

export function PasswordSection() {
  const form = useForm({ initialValues: { current_password: "", password: "" } });
  const change = api.useMutation("post", "/api/v1/auth/change-password", {
    ...IN_FORM,
    onSuccess: form.reset,
  });
  return (
    <Section
      title="Password"
      lead="Changing it signs your other browsers out, and revokes your API tokens."
    >
      <Form
        submitLabel="Change password"
        request={change}
        onSubmit={() => change.mutate({ body: form.values })}
      >
        <PasswordInput
          label="Current password"
          autoComplete="current-password"
          required
          {...form.getInputProps("current_password")}
        />
        <NewPasswordInput {...form.getInputProps("password")} />
        {change.isSuccess && <Notice tone="good">Your password has been changed.</Notice>}
      </Form>
    </Section>
  );
}
