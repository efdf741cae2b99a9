import { Anchor, Button, Paper, TextInput } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { IconPlus, IconSearch, IconUsers } from "@tabler/icons-react";
import { useState } from "react";
import { Link } from "react-router";

import { openInvitation } from "@/accounts/Invitation";
import { api } from "@/api/client";
import type { SubjectOutput } from "@/api/schema";
import { type Column, DataTable } from "@/ui/DataTable";
import { EmptyState } from "@/ui/EmptyState";
import { capitalise } from "@/ui/format";
import { Loaded } from "@/ui/Loaded";
import { Page } from "@/ui/Page";
import { pageQuery, Pager, STEADY } from "@/ui/paging";
import { RowButton } from "@/ui/RowButton";

import { openSubjectForm } from "./SubjectForm";
import { subjectLabel } from "./words";

const COLUMNS: Column<SubjectOutput>[] = [
  {
    title: "Subject",
    cell: (subject) => (
      <Anchor component={Link} to={`/?subject=${subject.id}`} size="sm" fw={600}>
        {subjectLabel(subject)}
      </Anchor>
    ),
  },
  { title: "Cohort", cell: ({ cohort }) => cohort || "None" },
  { title: "Level", cell: ({ level }) => capitalise(level ?? "not known") },
  { title: "Dominant hand", cell: ({ handedness }) => capitalise(handedness) },
  {
    title: "Consented to",
    cell: ({ consent_training, consent_example }) =>
      capitalise(
        [consent_training && "model training", consent_example && "example"]
          .filter(Boolean)
          .join(", ") || "nothing yet",
      ),
  },
  {
    cell: (subject) => (
      <>
        <RowButton of={subject.code} onClick={() => openSubjectForm(subject)}>
          Edit
        </RowButton>
        <RowButton of={subject.code} onClick={() => openInvitation(subject)}>
          Invite
        </RowButton>
      </>
    ),
  },
];

export default function SubjectsPage() {
  const [page, setPage] = useState(1);
  const [typed, setTyped] = useState("");
  const [search] = useDebouncedValue(typed, 200);
  const subjects = api.useQuery(
    "get",
    "/api/v1/subjects",
    { params: { query: { search, ...pageQuery(page) } } },
    STEADY,
  );
  return (
    <Page
      title="Subjects"
      lead="The people whose skill is measured, and what each has consented to."
      actions={
        <Button leftSection={<IconPlus size={18} />} onClick={() => openSubjectForm()}>
          Add subject
        </Button>
      }
    >
      <TextInput
        type="search"
        aria-label="Search subjects"
        placeholder="Search by name or ID"
        leftSection={<IconSearch size={16} />}
        maw={360}
        value={typed}
        onChange={(event) => {
          setTyped(event.target.value);
          setPage(1);
        }}
      />
      <Paper withBorder p="xs">
        <Loaded query={subjects}>
          {(list) =>
            list.total ? (
              <>
                <DataTable
                  label="Subjects"
                  rows={list.items}
                  rowKey={({ id }) => id}
                  columns={COLUMNS}
                />
                <Pager list={list} onChange={setPage} />
              </>
            ) : (
              <EmptyState icon={IconUsers} title={search ? "Nobody matches" : "No subjects yet"}>
                Add each trainee, and the experts whom they will be compared with.
              </EmptyState>
            )
          }
        </Loaded>
      </Paper>
    </Page>
  );
}
