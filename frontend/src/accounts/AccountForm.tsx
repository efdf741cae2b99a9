import { NativeSelect, Switch, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";

import { IN_FORM } from "@/api/cache";
import { api } from "@/api/client";
import type { AccountInput, AccountOutput } from "@/api/schema";
import { SubjectSelect } from "@/subjects/SubjectSelect";
import { Form } from "@/ui/Form";
import { optionsOf } from "@/ui/options";

import { PasswordLinkView } from "./PasswordLinkView";

const ROLES = optionsOf({
  trainee: "Trainee: sees only their own reports",
  educator: "Educator: runs the lab",
  admin: "Admin: also manages staff",
});

interface Props {
  /** An account to change, or what is known of a new one. */
  account?: Partial<AccountOutput>;
  mayChooseRole?: boolean;
  onChanged?: () => void;
}

export function AccountForm({ account = {}, mayChooseRole, onChanged }: Props) {
  const { id, name = "", email = "", role = "trainee", subject_id = null, active = true } = account;
  const form = useForm<AccountInput>({ initialValues: { name, email, role, subject_id, active } });
  const create = api.useMutation("post", "/api/v1/accounts", IN_FORM);
  const change = api.useMutation("put", "/api/v1/accounts/{account_id}", {
    ...IN_FORM,
    onSuccess: onChanged,
  });
  const body = form.values;

  if (create.data) return <PasswordLinkView link={create.data} />;
  return (
    <Form
      submitLabel={id ? "Save account" : "Create invitation"}
      request={id ? change : create}
      onSubmit={() =>
        id ? change.mutate({ params: { path: { account_id: id } }, body }) : create.mutate({ body })
      }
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
      {id && <Switch label="May sign in" {...form.getInputProps("active", { type: "checkbox" })} />}
    </Form>
  );
}
