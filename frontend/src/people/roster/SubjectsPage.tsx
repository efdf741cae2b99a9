import { Anchor, Button, Checkbox, Group, Paper, SimpleGrid, Text, TextInput } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { IconFileImport, IconMail, IconPlus, IconSearch, IconUsers } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "react-router";

import { api, http } from "@/core/api/client";
import type { SubjectOutput } from "@/core/api/schema";
import { type Column, DataTable } from "@/core/ui/DataTable";
import { DownloadButton } from "@/core/ui/DownloadButton";
import { EmptyState } from "@/core/ui/EmptyState";
import { capitalise } from "@/core/ui/format";
import { Loaded } from "@/core/ui/Loaded";
import { Page } from "@/core/ui/Page";
import { pageQuery, Pager, STEADY } from "@/core/ui/paging";
import { RowButton } from "@/core/ui/RowButton";
import { openGroupInvitation } from "@/people/accounts/GroupInvitation";
import { openInvitation } from "@/people/accounts/Invitation";
import { CohortSelect } from "@/people/subjects/CohortSelect";
import { subjectLabel } from "@/people/subjects/labels";
import { openSubjectForm } from "@/people/subjects/SubjectForm";

const MOST_INVITATIONS = 500;

const DETAILS: Column<SubjectOutput>[] = [
  { title: "Cohort", cell: ({ cohort }) => cohort || "None" },
  { title: "Level", cell: ({ level }) => capitalise(level ?? "not known") },
  { title: "Dominant hand", cell: ({ handedness }) => capitalise(handedness) },
  {
    title: "Consented to",
    cell: ({ consent_training, consent_research, consent_example }) =>
      capitalise(
        [
          consent_training && "model training",
          consent_research && "research",
          consent_example && "example",
        ]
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
  const [cohort, setCohort] = useState("");
  const [selected, select] = useState<SubjectOutput[]>([]);
  const [search] = useDebouncedValue(typed, 200);
  const subjects = api.useQuery(
    "get",
    "/api/v1/subjects",
    { params: { query: { search, cohort, ...pageQuery(page) } } },
    STEADY,
  );
  const selectAll = useMutation({
    mutationFn: () =>
      http.GET("/api/v1/subjects", {
        params: { query: { search, cohort, limit: MOST_INVITATIONS } },
      }),
    onSuccess: ({ data }) => select(data!.items),
  });

  const name: Column<SubjectOutput> = {
    title: "Subject",
    cell: (subject) => {
      const others = selected.filter(({ id }) => id !== subject.id);
      return (
        <Group gap="sm" wrap="nowrap">
          <Checkbox
            aria-label={`Select ${subject.code}`}
            checked={others.length < selected.length}
            onChange={(event) => select(event.target.checked ? [...others, subject] : others)}
          />
          <Anchor component={Link} to={`/subjects/${subject.id}`} size="sm" fw={600}>
            {subjectLabel(subject)}
          </Anchor>
        </Group>
      );
    },
  };

  return (
    <Page
      title="Subjects"
      lead="Who is measured, and what each has consented to."
      actions={
        <>
          <DownloadButton path="/roster.xlsx" query={{ cohort }}>
            Download roster
          </DownloadButton>
          <Button
            component={Link}
            to="/subjects/import"
            variant="default"
            leftSection={<IconFileImport size={18} />}
          >
            Import roster
          </Button>
          <Button leftSection={<IconPlus size={18} />} onClick={() => openSubjectForm()}>
            Add subject
          </Button>
        </>
      }
    >
      <SimpleGrid cols={{ base: 1, xs: 2 }} maw={640} verticalSpacing="xs">
        <TextInput
          type="search"
          label="Search subjects"
          placeholder="Search by name or ID"
          leftSection={<IconSearch size={16} />}
          value={typed}
          onChange={(event) => {
            setTyped(event.target.value);
            setPage(1);
          }}
        />
        <CohortSelect
          value={cohort}
          onChange={(chosen) => {
            setCohort(chosen);
            setPage(1);
          }}
        />
      </SimpleGrid>
      <Paper withBorder p="xs">
        <Loaded query={subjects}>
          {(list) =>
            list.total ? (
              <>
                <Group gap="xs" p={4} mih={40}>
                  <Button size="xs" variant="default" onClick={() => selectAll.mutate()}>
                    Select{" "}
                    {list.total > MOST_INVITATIONS
                      ? `the first ${MOST_INVITATIONS}`
                      : `all ${list.total}`}
                  </Button>
                  {selected.length > 0 && (
                    <>
                      <Button size="xs" variant="default" onClick={() => select([])}>
                        Clear
                      </Button>
                      <Text size="sm">{selected.length} selected</Text>
                      <Button
                        size="xs"
                        leftSection={<IconMail size={15} />}
                        onClick={() => openGroupInvitation(selected)}
                      >
                        Invite them
                      </Button>
                    </>
                  )}
                </Group>
                <DataTable
                  label="Subjects"
                  rows={list.items}
                  rowKey={({ id }) => id}
                  columns={[name, ...DETAILS]}
                />
                <Pager list={list} onChange={setPage} />
              </>
            ) : (
              <EmptyState
                icon={IconUsers}
                title={search || cohort ? "Nobody matches" : "No subjects yet"}
              >
                Import your roster, or add each trainee and the experts whom they will be compared
                with.
              </EmptyState>
            )
          }
        </Loaded>
      </Paper>
    </Page>
  );
}
