import {
  Anchor,
  Badge,
  Button,
  Checkbox,
  CloseButton,
  Group,
  Stack,
  Text,
  TextInput,
} from "@mantine/core";
import { useInViewport } from "@mantine/hooks";
import { memo, useState } from "react";
import { Link } from "react-router";

import { api } from "@/core/api/client";
import type { SessionOutput } from "@/core/api/schema";
import { JobStatus } from "@/core/jobs/JobStatus";
import { StateBadge } from "@/core/jobs/StateBadge";
import { formatBytes, formatDay } from "@/core/ui/format";
import { Notice } from "@/core/ui/Notice";
import { ProgressBar } from "@/core/ui/ProgressBar";
import { RowButton } from "@/core/ui/RowButton";
import { subjectLabel } from "@/people/subjects/labels";
import { SubjectSelect } from "@/people/subjects/SubjectSelect";
import type { Attachment } from "@/sessions/files/upload";

import { type BatchFile, type Change, isEditable } from "./batch";
import classes from "./bulk.module.css";
import { Thumbnail } from "./Thumbnail";

interface Props {
  entry: BatchFile;
  batchDay: string;
  /** Another file has the same subject and date. */
  hasCompany: boolean;
  analysis?: SessionOutput["status"];
  change: Change;
  remove: (number: number) => void;
}

export const BatchRow = memo(function BatchRow(props: Props) {
  const { entry, analysis, remove, batchDay } = props;
  const { file, subject, attachment, state } = entry;
  const trouble = entry.refusal ?? (state === "failed" && entry.failure);
  return (
    <div className={classes.row} role="group" aria-label={file.name}>
      <Thumbnail file={file} kind={entry.kind} />
      <Stack gap={4}>
        <Text size="sm" fw={600}>
          {file.name}
        </Text>
        <Group gap="xs">
          <Status entry={entry} analysis={analysis} />
          <Text size="xs" c="dimmed">
            {formatBytes(file.size)}
          </Text>
        </Group>
      </Stack>
      <div>
        {isEditable(entry) && (
          <CloseButton aria-label={`Remove ${file.name}`} onClick={() => remove(entry.number)} />
        )}
      </div>
      <div className={classes.filing}>
        {isEditable(entry) ? (
          <Filing {...props} />
        ) : (
          subject && (
            <Group justify="space-between" gap="xs" fz="sm">
              {subjectLabel(subject)} · {formatDay(entry.day ?? batchDay)}
              {attachment && (
                <Anchor
                  component={Link}
                  to={`/sessions/${attachment.session_id}`}
                  target="_blank"
                  inherit
                >
                  Open the report
                </Anchor>
              )}
            </Group>
          )
        )}
      </div>
      <div className={classes.trouble}>
        {trouble && <Notice tone="error">{trouble}</Notice>}
        {attachment && analysis === "failed" && <Causes attachment={attachment} />}
      </div>
    </div>
  );
});

function Status({ entry, analysis }: Pick<Props, "entry" | "analysis">) {
  const { state, subject, refusal, share } = entry;
  if (state === "matching") return <Badge color="blue">Reading its name</Badge>;
  if (state === "waiting") return <StateBadge state="queued" />;
  if (state === "sending") return <ProgressBar label="Sending" share={share} />;
  if (state === "attached")
    return analysis && analysis !== "empty" ? (
      <StateBadge state={analysis} />
    ) : (
      <Badge>Uploaded</Badge>
    );
  if (state === "failed" || refusal) return <Badge color="red">Not uploaded</Badge>;
  return subject ? (
    <Badge color="blue">To be uploaded</Badge>
  ) : (
    <Badge color="yellow">Needs a subject</Badge>
  );
}

function Filing({ entry, batchDay, hasCompany, change }: Props) {
  const { number, file, subject, candidates, day, separate } = entry;
  const [choosing, setChoosing] = useState(false);
  return (
    <Stack gap={6}>
      <Group gap="xs">
        {subject && !choosing ? (
          <Group gap={4} flex="1 1 12rem">
            <Text size="sm">{subjectLabel(subject)}</Text>
            <RowButton of={file.name} onClick={() => setChoosing(true)}>
              Change
            </RowButton>
          </Group>
        ) : (
          <SubjectSelect
            label={null}
            aria-label={`Subject of ${file.name}`}
            flex="1 1 12rem"
            value={subject?.id ?? null}
            onChange={(chosen) => {
              setChoosing(true);
              change(number, { subject: chosen });
            }}
          />
        )}
        <TextInput
          type="date"
          aria-label={`Date of ${file.name}`}
          value={day ?? batchDay}
          onChange={(event) => change(number, { day: event.target.value || null })}
        />
      </Group>
      {!subject && candidates.length > 0 && (
        <Group gap={6} fz="xs">
          Perhaps
          {candidates.map((each) => (
            <Button
              key={each.id}
              size="compact-xs"
              variant="light"
              onClick={() => change(number, { subject: each })}
            >
              {subjectLabel(each)}
            </Button>
          ))}
        </Group>
      )}
      {hasCompany && (
        <Checkbox
          size="xs"
          label="A separate attempt from their other files of this date"
          checked={separate}
          onChange={(event) => change(number, { separate: event.target.checked })}
        />
      )}
    </Stack>
  );
}

function Causes({ attachment: { id, session_id } }: { attachment: Attachment }) {
  // A wrong device can fail every file at once, and each cause costs a request.
  const { ref, inViewport } = useInViewport();
  const { data: report } = api.useQuery(
    "get",
    "/api/v1/sessions/{session_id}/report",
    { params: { path: { session_id } } },
    { enabled: inViewport },
  );
  const own = report && [...report.recordings, ...report.videos].find((each) => each.id === id);
  return (
    <Stack ref={ref} gap="xs" mih={20}>
      {own?.jobs.map((job) => (
        <JobStatus key={job.id} job={job} />
      ))}
      {own?.jobs.every(({ state }) => state === "done") && (
        <Text size="sm">This file is fine. Another part of its session needs attention.</Text>
      )}
    </Stack>
  );
}
