import { Paper } from "@mantine/core";
import { IconTrash } from "@tabler/icons-react";
import { useState } from "react";

import { api } from "@/core/api/client";
import type { BinItem } from "@/core/api/schema";
import { useMe } from "@/core/auth/me";
import { type Column, DataTable } from "@/core/ui/DataTable";
import { confirm } from "@/core/ui/dialogs";
import { EmptyState } from "@/core/ui/EmptyState";
import { formatMoment } from "@/core/ui/format";
import { Page } from "@/core/ui/Page";
import { Paged, pageQuery, STEADY } from "@/core/ui/paging";
import { RowButton } from "@/core/ui/RowButton";
import { subjectLabel } from "@/people/subjects/labels";

const KINDS = { session: "Session", recording: "Glove file", video: "Video" };
const COLUMNS: Column<BinItem>[] = [
  { title: "Item", cell: ({ name }) => <b>{name}</b> },
  { title: "Kind", cell: ({ kind }) => KINDS[kind] },
  { title: "Subject", cell: ({ subject }) => subjectLabel(subject) },
  { title: "Deleted", cell: ({ binned_at }) => formatMoment(binned_at) },
  { title: "Kept until", cell: ({ gone_at }) => formatMoment(gone_at) },
  { cell: (item) => <Actions item={item} /> },
];

export default function BinPage() {
  const [page, setPage] = useState(1);
  const items = api.useQuery("get", "/api/v1/bin", { params: { query: pageQuery(page) } }, STEADY);
  return (
    <Page
      title="Bin"
      lead="Deleted sessions and files wait here for 30 days, and count for nothing meanwhile."
    >
      <Paper withBorder p="xs">
        <Paged
          query={items}
          onPage={setPage}
          empty={
            <EmptyState icon={IconTrash} title="The bin is empty">
              What you delete can be restored from here.
            </EmptyState>
          }
        >
          {(items) => (
            <DataTable
              label="Deleted items"
              rows={items}
              rowKey={({ id }) => id}
              columns={COLUMNS}
            />
          )}
        </Paged>
      </Paper>
    </Page>
  );
}

function Actions({ item: { id, name } }: { item: BinItem }) {
  const { isAdmin } = useMe();
  const thisItem = { params: { path: { item_id: id } } };
  const restore = api.useMutation("post", "/api/v1/bin/{item_id}/restore");
  const destroy = api.useMutation("delete", "/api/v1/bin/{item_id}");
  const question = {
    title: `Destroy ${name}?`,
    consequence: "It is removed at once, and cannot be restored.",
    action: "Destroy for good",
    destructive: true,
  };
  return (
    <>
      <RowButton of={name} loading={restore.isPending} onClick={() => restore.mutate(thisItem)}>
        Restore
      </RowButton>
      {isAdmin && (
        <RowButton
          of={name}
          color="red"
          onClick={() => confirm(question, () => destroy.mutate(thisItem))}
        >
          Destroy
        </RowButton>
      )}
    </>
  );
}
