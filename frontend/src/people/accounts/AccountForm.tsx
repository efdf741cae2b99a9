import { NativeSelect, Switch, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";

import { IN_FORM } from "@/core/api/cache";
import { api, http } from "@/core/api/client";
import type { AccountInput, AccountOutput } from "@/core/api/schema";
import { useEditor } from "@/core/ui/editing";
import { Form } from "@/core/ui/Form";
import { optionsOf } from "@/core/ui/options";
import { SubjectSelect } from "@/people/subjects/SubjectSelect";

import { PasswordLinkView } from "./PasswordLinkView";

const ROLES = optionsOf({
  trainee: "Trainee: sees only their own reports",
  educator: "Educator: runs the lab",
  admin: "Admin: also manages staff",
});

interface Props {
  account?: AccountOutput;
  /** What is known of a new one. */
  known?: Partial<AccountInput>;
  mayChooseRole?: boolean;
  onChanged?: () => void;
}

function valuesOf(account: Partial<AccountInput> = {}): AccountInput {
  const { name = "", email = "", role = "trainee", subject_id = null, active = true } = account;
  return { name, email, role, subject_id, active };
}

async function readAgain({ id, subject_id }: AccountOutput) {
  const { data } = await http.GET("/api/v1/accounts", {
    params: { query: { subject_id, limit: 500 } },
  });
  return data?.items.find((each) => each.id === id);
}

export function AccountForm({ account, known, mayChooseRole, onChanged }: Props) {
  const { form, save } = useEditor({
    opened: account,
    valuesOf: (row) => valuesOf(row ?? known),
    readAgain,
  });
  const body = form.values;
  const create = api.useMutation("post", "/api/v1/accounts", IN_FORM);
  const change = useMutation({
    ...IN_FORM,
    mutationFn: () =>
      save(({ id, revision }) =>
        http.PUT("/api/v1/accounts/{account_id}", {
          params: { path: { account_id: id } },
          body: { ...body, revision },
        }),
      ),
    onSuccess: onChanged,
  });

  if (create.data) return <PasswordLinkView link={create.data} />;
  return (
    <Form
      submitLabel={account ? "Save account" : "Create invitation"}
      request={account ? change : create}
      onSubmit={() => (account ? change.mutate() : create.mutate({ body }))}
    >
      <TextInput label="Name" required data-autofocus {...form.getInputProps("name")} />
      <TextInput label="Email" type="email" required {...form.getInputProps("email")} />
      {mayChooseRole && <NativeSelect label="Role" data={ROLES} {...form.getInputProps("role")} />}
      {body.role === "trainee" && (
        <SubjectSelect
          description="Whose reports this account may read"
          required
          value={body.subject_id ?? null}
          onChange={(subject) => form.setFieldValue("subject_id", subject?.id ?? null)}
        />
      )}
      {account && (
        <Switch label="May sign in" {...form.getInputProps("active", { type: "checkbox" })} />
      )}
    </Form>
  );
}
