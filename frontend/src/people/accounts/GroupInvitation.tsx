import { Stack, Text, Textarea } from "@mantine/core";

import { IN_FORM } from "@/core/api/cache";
import { api } from "@/core/api/client";
import type { Invitation, SubjectOutput } from "@/core/api/schema";
import { useAbout } from "@/core/shell/about";
import { openDialog } from "@/core/ui/dialogs";
import { Form } from "@/core/ui/Form";
import { formatCount } from "@/core/ui/format";
import { Notice } from "@/core/ui/Notice";
import { Copy } from "@/core/ui/SecretField";
import { subjectLabel } from "@/people/subjects/labels";

export function openGroupInvitation(subjects: SubjectOutput[]) {
  openDialog(
    `Invite ${formatCount(subjects.length, "person", "people")}`,
    () => <GroupInvitation subjects={subjects} />,
    { size: "lg", closeOnClickOutside: false },
  );
}

function GroupInvitation({ subjects }: { subjects: SubjectOutput[] }) {
  const sendsMail = useAbout()?.sends_mail;
  const invite = api.useMutation("post", "/api/v1/accounts/invitations", IN_FORM);
  if (invite.data) return <Outcome subjects={subjects} invitations={invite.data} />;
  return (
    <Form
      submitLabel={sendsMail ? "Email the invitations" : "Make the links"}
      request={invite}
      onSubmit={() => invite.mutate({ body: { subject_ids: subjects.map(({ id }) => id) } })}
    >
      <Text size="sm">
        Each gets a trainee's account at the address in the roster, and a link to choose a password.
        {!sendsMail && " This server sends no mail, so you pass the links on."}
      </Text>
    </Form>
  );
}

function Outcome({
  subjects,
  invitations,
}: {
  subjects: SubjectOutput[];
  invitations: Invitation[];
}) {
  const links = invitations.flatMap(({ link }) => link ?? []);
  const unsent = links.filter(({ emailed }) => !emailed);
  const mailError = unsent.find(({ mail_error }) => mail_error)?.mail_error;
  const refused = invitations.filter(({ link }) => !link);
  const table = unsent
    .map(({ account, url }) => [account.name, account.email, url].join("\t"))
    .join("\n");
  return (
    <Stack>
      {links.length > unsent.length && (
        <Notice tone="good">
          {formatCount(links.length - unsent.length, "invitation was", "invitations were")} emailed.
        </Notice>
      )}
      {mailError && (
        <Notice tone="warning" title="Not every email could be sent">
          {mailError}
        </Notice>
      )}
      {unsent.length > 0 && (
        <>
          <Textarea
            label="Links to pass on"
            description="Each works once and is shown only now. They paste into a spreadsheet as name, address and link. Send each person only their own."
            readOnly
            wrap="off"
            rows={Math.min(unsent.length + 1, 10)}
            value={table}
            onFocus={(event) => event.target.select()}
          />
          <Copy value={table} />
        </>
      )}
      {refused.length > 0 && (
        <Notice tone="warning" title={`${refused.length} not invited`}>
          {refused.map(({ subject_id, reason }) => (
            <div key={subject_id}>
              <b>{subjectLabel(subjects.find(({ id }) => id === subject_id)!)}:</b> {reason}
            </div>
          ))}
        </Notice>
      )}
    </Stack>
  );
}
