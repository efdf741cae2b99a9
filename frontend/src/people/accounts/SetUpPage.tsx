import { TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";

import { api } from "@/core/api/client";
import { Form } from "@/core/ui/Form";

import { AuthLayout } from "./AuthLayout";
import { NewPasswordInput } from "./NewPasswordInput";
import { ENTERING, useLinkSecret } from "./secretLinks";

export default function SetUpPage() {
  const secret = useLinkSecret();
  const form = useForm({ initialValues: { name: "", email: "", password: "" } });
  const setUp = api.useMutation("post", "/api/v1/auth/set-up", ENTERING);
  return (
    <AuthLayout
      title="Set up your lab"
      lead="This first account is an admin, and invites the others."
    >
      <Form
        submitLabel="Create account"
        request={setUp}
        onSubmit={() => setUp.mutate({ body: { ...form.values, secret } })}
      >
        <TextInput label="Your name" autoComplete="name" required {...form.getInputProps("name")} />
        <TextInput
          label="Email"
          type="email"
          autoComplete="username"
          required
          {...form.getInputProps("email")}
        />
        <NewPasswordInput {...form.getInputProps("password")} />
      </Form>
    </AuthLayout>
  );
}
