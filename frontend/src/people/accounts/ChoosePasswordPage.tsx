import { useInputState } from "@mantine/hooks";

import { api } from "@/core/api/client";
import { Form } from "@/core/ui/Form";

import { AuthLayout } from "./AuthLayout";
import { NewPasswordInput } from "./NewPasswordInput";
import { ENTERING, useLinkSecret } from "./secretLinks";

export default function ChoosePasswordPage() {
  const secret = useLinkSecret();
  const [password, setPassword] = useInputState("");
  const choose = api.useMutation("post", "/api/v1/auth/choose-password", ENTERING);
  return (
    <AuthLayout
      title="Choose a password"
      lead="From now on you sign in with it and your email address."
    >
      <Form
        submitLabel="Save and sign in"
        request={choose}
        onSubmit={() => choose.mutate({ body: { secret, password } })}
      >
        <NewPasswordInput value={password} onChange={setPassword} />
      </Form>
    </AuthLayout>
  );
}
