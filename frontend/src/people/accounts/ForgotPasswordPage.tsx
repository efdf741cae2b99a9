import { Anchor, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { Link } from "react-router";

import { IN_FORM } from "@/core/api/cache";
import { api } from "@/core/api/client";
import { Form } from "@/core/ui/Form";
import { Notice } from "@/core/ui/Notice";

import { AuthLayout } from "./AuthLayout";

export default function ForgotPasswordPage() {
  const [email, setEmail] = useInputState("");
  const ask = api.useMutation("post", "/api/v1/auth/forgot-password", IN_FORM);
  return (
    <AuthLayout title="Forgotten password" lead="You get a link by email, to choose a new one.">
      {ask.isSuccess ? (
        <Notice tone="good">If {email} has an account, a link is on its way there.</Notice>
      ) : (
        <Form
          submitLabel="Email me a link"
          request={ask}
          onSubmit={() => ask.mutate({ body: { email } })}
        >
          <TextInput
            label="Email"
            type="email"
            autoComplete="username"
            required
            value={email}
            onChange={setEmail}
          />
        </Form>
      )}
      <Anchor component={Link} to="/" size="sm">
        Back to signing in
      </Anchor>
    </AuthLayout>
  );
}
