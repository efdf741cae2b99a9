import { TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";

import { IN_FORM } from "@/core/api/cache";
import { api, WHOLE_LIST } from "@/core/api/client";
import type { TokenOutput } from "@/core/api/schema";
import { DataTable } from "@/core/ui/DataTable";
import { confirm } from "@/core/ui/dialogs";
import { Form } from "@/core/ui/Form";
import { formatMoment } from "@/core/ui/format";
import { Loaded } from "@/core/ui/Loaded";
import { RowButton } from "@/core/ui/RowButton";
import { SecretField } from "@/core/ui/SecretField";
import { Section } from "@/core/ui/Section";

export function TokensSection() {
  const [name, setName] = useInputState("");
  const tokens = api.useQuery("get", "/api/v1/tokens", WHOLE_LIST);
  const create = api.useMutation("post", "/api/v1/tokens", {
    ...IN_FORM,
    onSuccess: () => setName(""),
  });
  const revoke = api.useMutation("delete", "/api/v1/tokens/{token_id}", {
    onSuccess: () => create.reset(),
  });

  function askToRevoke(token: TokenOutput) {
    confirm(
      {
        title: `Revoke ${token.name}?`,
        consequence: "Programs that use it lose access at once.",
        action: "Revoke token",
        destructive: true,
      },
      () => revoke.mutate({ params: { path: { token_id: token.id } } }),
    );
  }

  return (
    <Section title="API tokens" lead="A token lets a script or the glove recorder act as you.">
      <Form
        submitLabel="Create token"
        request={create}
        onSubmit={() => create.mutate({ body: { name } })}
      >
        <TextInput
          label="What it is for"
          placeholder="Recording laptop"
          required
          value={name}
          onChange={setName}
        />
      </Form>
      {create.data && (
        <SecretField label="Your new token, shown only now" value={create.data.token} />
      )}
      <Loaded query={tokens}>
        {({ items }) =>
          items.length > 0 && (
            <DataTable
              label="API tokens"
              rows={items}
              rowKey={({ id }) => id}
              columns={[
                { title: "Token", cell: (token) => token.name },
                { title: "Created", cell: (token) => formatMoment(token.created_at) },
                {
                  cell: (token) => (
                    <RowButton of={token.name} color="red" onClick={() => askToRevoke(token)}>
                      Revoke
                    </RowButton>
                  ),
                },
              ]}
            />
          )
        }
      </Loaded>
    </Section>
  );
}
