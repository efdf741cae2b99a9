import { Anchor, NativeSelect, Paper, SimpleGrid, Text, TextInput } from "@mantine/core";
import { IconHistory } from "@tabler/icons-react";
import { Link } from "react-router";

import { api } from "@/core/api/client";
import type { AuditEventOutput } from "@/core/api/schema";
import { useMe } from "@/core/auth/me";
import { DataTable } from "@/core/ui/DataTable";
import { EmptyState } from "@/core/ui/EmptyState";
import { formatMoment } from "@/core/ui/format";
import { Loaded } from "@/core/ui/Loaded";
import { optionsOf } from "@/core/ui/options";
import { Page } from "@/core/ui/Page";
import { pageQuery, Pager, STEADY } from "@/core/ui/paging";
import { useFilters } from "@/core/ui/urlParams";

import { sentenceOf } from "./descriptions";
import { PersonSelect } from "./PersonSelect";

const KINDS = {
  sign_ins: "Sign-ins and tokens",
  accounts: "Accounts",
  exports: "Exports and downloads",
  records: "Subjects, sessions and tasks",
  measuring: "Models, cameras and datasets",
};

/** Midnight where the reader is, `later` days after a date. A half-typed year is no date yet. */
function midnight(day: string | undefined, later = 0) {
  if (!day || !/^2\d{3}-/.test(day)) return undefined;
  const moment = new Date(`${day}T00:00`);
  moment.setDate(moment.getDate() + later);
  return moment.toJSON();
}

function Sentence({ event }: { event: AuditEventOutput }) {
  const { before, target, after } = sentenceOf(event);
  return (
    <Text size="sm" style={{ overflowWrap: "anywhere" }}>
      {before}
      {target && (
        <Anchor component={Link} to={target.page} inherit underline="always">
          {target.name}
        </Anchor>
      )}
      {after}
      {event.former_subject && ` It was filed under ${event.former_subject.code}.`}
    </Text>
  );
}

export default function AuditPage() {
  const { isAdmin } = useMe();
  const [{ person, kind, from, to, page }, setFilters] = useFilters<
    "person" | "kind" | "from" | "to" | "page"
  >();
  const query = {
    account_id: person,
    kind: kind as keyof typeof KINDS | undefined,
    since: midnight(from),
    before: midnight(to, 1),
    ...pageQuery(Number(page) || 1),
  };
  const events = api.useQuery("get", "/api/v1/audit-events", { params: { query } }, STEADY);
  const kinds = optionsOf(KINDS).filter(({ value }) => isAdmin || value !== "sign_ins");

  return (
    <Page title="Audit" lead="Who did what in this lab, the latest first.">
      <SimpleGrid cols={{ base: 1, xs: 2, lg: 4 }} verticalSpacing="xs">
        <PersonSelect
          value={person}
          onChange={(chosen) => setFilters({ person: chosen, page: null })}
        />
        <NativeSelect
          label="Kind"
          data={[{ value: "", label: "Every kind" }, ...kinds]}
          value={kind ?? ""}
          onChange={(event) => setFilters({ kind: event.target.value, page: null })}
        />
        <TextInput
          type="date"
          label="From"
          defaultValue={from}
          onChange={(event) => setFilters({ from: event.target.value, page: null })}
        />
        <TextInput
          type="date"
          label="To"
          defaultValue={to}
          onChange={(event) => setFilters({ to: event.target.value, page: null })}
        />
      </SimpleGrid>
      <Paper withBorder p="xs">
        <Loaded query={events}>
          {(list) =>
            list.total ? (
              <>
                <DataTable
                  label="Events"
                  rows={list.items}
                  rowKey={({ id }) => id}
                  columns={[
                    { title: "What happened", cell: (event) => <Sentence event={event} /> },
                    { title: "When", cell: (event) => formatMoment(event.created_at) },
                  ]}
                />
                <Pager list={list} onChange={(next) => setFilters({ page: String(next) })} />
              </>
            ) : (
              <EmptyState icon={IconHistory} title="Nothing to show">
                Changes, exports and downloads appear here. Try wider dates or another kind.
              </EmptyState>
            )
          }
        </Loaded>
      </Paper>
    </Page>
  );
}
