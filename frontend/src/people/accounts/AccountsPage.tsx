import { Button, Paper, Text } from "@mantine/core";
import { IconKey, IconPlus } from "@tabler/icons-react";
import { useState } from "react";

import { api } from "@/core/api/client";
import type { AccountOutput } from "@/core/api/schema";
import { useMe } from "@/core/auth/me";
import { type Column, DataTable } from "@/core/ui/DataTable";
import { openDialog } from "@/core/ui/dialogs";
import { EmptyState } from "@/core/ui/EmptyState";
import { capitalise } from "@/core/ui/format";
import { Loaded } from "@/core/ui/Loaded";
import { Page } from "@/core/ui/Page";
import { pageQuery, Pager, STEADY } from "@/core/ui/paging";
import { RowButton } from "@/core/ui/RowButton";

import { AccountForm } from "./AccountForm";
import { openNewLink } from "./Invitation";

function standing({ active, has_password }: AccountOutput) {
  if (!active) return "Switched off";
  return has_password ? "Active" : "No password yet";
}

export default function AccountsPage() {
  const { isAdmin } = useMe();
  const [page, setPage] = useState(1);
  const accounts = api.useQuery(
    "get",
    "/api/v1/accounts",
    { params: { query: pageQuery(page) } },
    STEADY,
  );

  function openForm(account?: AccountOutput) {
    openDialog(account ? "Edit account" : "Invite someone", (close) => (
      <AccountForm account={account} mayChooseRole={isAdmin} onChanged={close} />
    ));
  }

  const columns: Column<AccountOutput>[] = [
    {
      title: "Person",
      cell: ({ name, email }) => (
        <>
          <Text size="sm" fw={600}>
            {name}
          </Text>
          <Text size="xs" c="dimmed">
            {email}
          </Text>
        </>
      ),
    },
    { title: "Role", cell: ({ role }) => capitalise(role) },
    { title: "Status", cell: standing },
    {
      cell: (account) => (
        <>
          <RowButton of={account.name} onClick={() => openForm(account)}>
            Edit
          </RowButton>
          <RowButton of={account.name} onClick={() => openNewLink(account)}>
            Password link
          </RowButton>
        </>
      ),
    },
  ];

  return (
    <Page
      title="Accounts"
      lead={
        isAdmin
          ? "Everyone who can sign in."
          : "The trainees who can sign in. An admin manages the staff's accounts."
      }
      actions={
        <Button leftSection={<IconPlus size={18} />} onClick={() => openForm()}>
          Invite someone
        </Button>
      }
    >
      <Paper withBorder p="xs">
        <Loaded query={accounts}>
          {(list) =>
            list.total ? (
              <>
                <DataTable
                  label="Accounts"
                  rows={list.items}
                  rowKey={({ id }) => id}
                  columns={columns}
                />
                <Pager list={list} onChange={setPage} />
              </>
            ) : (
              <EmptyState icon={IconKey} title="No trainee has an account yet">
                With an account, a trainee reads their own reports and nobody else's.
              </EmptyState>
            )
          }
        </Loaded>
      </Paper>
    </Page>
  );
}
