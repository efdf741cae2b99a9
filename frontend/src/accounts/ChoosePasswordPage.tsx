import { useInputState } from "@mantine/hooks";

import { api } from "@/api/client";
import { Form } from "@/ui/Form";

import { Doorway } from "./Doorway";
import { ENTERING, useLinkSecret } from "./links";
import { NewPasswordInput } from "./NewPasswordInput";

export default function ChoosePasswordPage() {
  const secret = useLinkSecret();
  const [password, setPassword] = useInputState("");
  const choose = api.useMutation("post", "/api/v1/auth/choose-password", ENTERING);
  return (
    <Doorway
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
    </Doorway>
  );
}
