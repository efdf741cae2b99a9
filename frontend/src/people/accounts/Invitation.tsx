import { Text } from "@mantine/core";

import { IN_FORM } from "@/core/api/cache";
import { api } from "@/core/api/client";
import type { AccountOutput, SubjectOutput } from "@/core/api/schema";
import { openDialog } from "@/core/ui/dialogs";
import { Form } from "@/core/ui/Form";
import { Loaded } from "@/core/ui/Loaded";

import { AccountForm } from "./AccountForm";
import { PasswordLinkView } from "./PasswordLinkView";

export function openInvitation(subject: SubjectOutput) {
  openDialog(`Invite ${subject.name || subject.code}`, () => <Invitation subject={subject} />);
}

export function openNewLink(account: AccountOutput) {
  openDialog("Password link", () => <NewLink account={account} />);
}

function Invitation({ subject }: { subject: SubjectOutput }) {
  // Asked once, so that creating the account does not take its link off the screen.
  const accounts = api.useQuery(
    "get",
    "/api/v1/accounts",
    { params: { query: { subject_id: subject.id } } },
    { staleTime: "static", gcTime: 0 },
  );
  return (
    <Loaded query={accounts}>
      {({ items: [existing] }) =>
        existing ? (
          <NewLink account={existing} />
        ) : (
          <AccountForm
            known={{ name: subject.name, email: subject.email, subject_id: subject.id }}
          />
        )
      }
    </Loaded>
  );
}

function NewLink({ account }: { account: AccountOutput }) {
  const link = api.useMutation("post", "/api/v1/accounts/{account_id}/password-link", IN_FORM);
  if (link.data) return <PasswordLinkView link={link.data} />;
  return (
    <Form
      submitLabel="Make a link"
      request={link}
      onSubmit={() => link.mutate({ params: { path: { account_id: account.id } } })}
    >
      <Text size="sm">
        {account.name} has an account as {account.email}. A new link lets them choose a password,
        and replaces any earlier link.
      </Text>
    </Form>
  );
}
