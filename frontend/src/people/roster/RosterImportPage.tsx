import { Badge, Button, Checkbox, Group, Text } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import { IconFileSpreadsheet } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { useNavigate } from "react-router";

import { IN_FORM } from "@/core/api/cache";
import { http } from "@/core/api/client";
import { fileBody } from "@/core/api/forms";
import type { RosterPreview, RosterRow } from "@/core/api/schema";
import { DataTable } from "@/core/ui/DataTable";
import { DownloadButton } from "@/core/ui/DownloadButton";
import { DropArea } from "@/core/ui/DropArea";
import { capitalise, formatCount } from "@/core/ui/format";
import { FailureNotice, Notice } from "@/core/ui/Notice";
import { Page } from "@/core/ui/Page";
import { Section } from "@/core/ui/Section";
import { Stat } from "@/core/ui/Stat";
import { useUnsaved } from "@/core/ui/unsaved";

const MOST_SHOWN = 300;
const OUTCOMES = {
  error: { label: "Mistake", color: "red" },
  changed: { label: "Changed", color: "blue" },
  new: { label: "New", color: "teal" },
  unchanged: { label: "Unchanged", color: "dark" },
};

export default function RosterImportPage() {
  const preview = useMutation({
    ...IN_FORM,
    mutationFn: async (file: File) =>
      (await http.POST("/api/v1/roster/preview", fileBody(file, file.name))).data!,
  });
  return (
    <Page
      title="Import a roster"
      lead="Importing again updates people by their ID, and never adds anyone twice."
      back={{ to: "/subjects", label: "Subjects" }}
      actions={<DownloadButton path="/roster.xlsx">Present roster, to fill in</DownloadButton>}
    >
      <DropArea
        label="Roster file"
        icon={IconFileSpreadsheet}
        title="Drop a CSV or xlsx file here, or choose it"
        hint="It needs a column named ID. It may have Name, Email, Cohort, Level, Dominant hand, and yes or no under Consent training, Consent research and Consent example."
        multiple={false}
        loading={preview.isPending}
        onDrop={([file]) => file && preview.mutate(file)}
      />
      <FailureNotice error={preview.error} />
      {preview.data && <Preview file={preview.variables} preview={preview.data} />}
    </Page>
  );
}

function Preview({ file, preview }: { file: File; preview: RosterPreview }) {
  const navigate = useNavigate();
  const { fingerprint, errors, ignored_columns } = preview;
  const affected = preview.new + preview.changed;
  const imported = useRef(false);
  useUnsaved("roster", () => affected > 0 && !errors && !imported.current);
  const relevelled = preview.rows.filter(
    ({ outcome, changes }) =>
      outcome === "changed" && changes.some(({ field }) => field === "level"),
  ).length;
  const [correct_past_sessions, setCorrecting] = useState(false);
  const save = useMutation({
    ...IN_FORM,
    mutationFn: () =>
      http.POST("/api/v1/roster/import", {
        params: { query: { fingerprint, correct_past_sessions } },
        ...fileBody(file, file.name),
      }),
    onSuccess({ data }) {
      imported.current = true;
      notifications.show({
        message: `Roster imported: ${data!.new} new, ${data!.changed} changed.`,
      });
      void navigate("/subjects");
    },
  });
  const rows = Object.keys(OUTCOMES).flatMap((outcome) =>
    preview.rows.filter((row) => row.outcome === outcome),
  );
  return (
    <Section
      title={`Preview of ${file.name}`}
      lead="Nothing is saved until you import."
      actions={
        <Button
          disabled={errors > 0 || !affected}
          loading={save.isPending}
          onClick={() => save.mutate()}
        >
          Import {formatCount(affected, "person", "people")}
        </Button>
      }
    >
      <FailureNotice error={save.error} />
      <Group gap="xl">
        <Stat label="New" value={preview.new} />
        <Stat label="Changed" value={preview.changed} />
        <Stat label="Unchanged" value={preview.unchanged} />
        <Stat label="Mistakes" value={errors} />
      </Group>
      {errors > 0 && (
        <Notice tone="error">
          {formatCount(errors, "row has", "rows have")} a mistake, so nothing can be imported. Mend
          the file and drop it again.
        </Notice>
      )}
      {ignored_columns.length > 0 && (
        <Notice tone="warning">These columns are not read: {ignored_columns.join(", ")}.</Notice>
      )}
      {relevelled > 0 && (
        <Checkbox
          label={`Correct the past sessions of the ${formatCount(relevelled, "person", "people")} whose level changes`}
          description="Sessions with their old level, or with none, get the new one. Leave this off if they have since improved."
          checked={correct_past_sessions}
          onChange={(event) => setCorrecting(event.currentTarget.checked)}
        />
      )}
      <DataTable
        label="Rows of the roster"
        rows={rows.slice(0, MOST_SHOWN)}
        rowKey={({ row }) => row}
        columns={[
          {
            title: "Row",
            cell: ({ row }) => (
              <Text size="sm" miw="max-content">
                Row {row}
              </Text>
            ),
          },
          { title: "Subject", cell: ({ name, code }) => (name ? `${name} (${code})` : code) },
          {
            title: "Outcome",
            cell: ({ outcome }) => (
              <Badge color={OUTCOMES[outcome].color} miw="max-content">
                {OUTCOMES[outcome].label}
              </Badge>
            ),
          },
          {
            title: "Details",
            cell: (row) => (
              <Text size="sm" style={{ overflowWrap: "anywhere" }}>
                {row.error ?? describeChanges(row)}
              </Text>
            ),
          },
        ]}
      />
      {rows.length > MOST_SHOWN && (
        <Text size="sm" c="dimmed">
          The first {MOST_SHOWN} of {formatCount(rows.length, "row")} are shown, mistakes first.
        </Text>
      )}
    </Section>
  );
}

function describeChanges({ outcome, changes }: RosterRow) {
  return changes
    .filter(({ field }) => outcome !== "new" || !["code", "name"].includes(field))
    .map(({ field, before, after }) => {
      const change = outcome === "new" ? after : `${before || "empty"} → ${after || "empty"}`;
      return `${capitalise(field.replace("_", " to "))}: ${change}`;
    })
    .join(" · ");
}
