import { Anchor, Group, Text } from "@mantine/core";
import { Link } from "react-router";

import type { SessionRow, SkillScore } from "@/core/api/schema";
import { useMe } from "@/core/auth/me";
import { StateBadge } from "@/core/jobs/StateBadge";
import { DataTable } from "@/core/ui/DataTable";
import { capitalise, formatCount, formatDay } from "@/core/ui/format";
import { subjectLabel } from "@/people/subjects/labels";

import { formatScore } from "./score";

export function SessionTable({ sessions }: { sessions: SessionRow[] }) {
  const { isStaff } = useMe();
  return (
    <DataTable
      label="Sessions"
      rows={sessions}
      rowKey={({ id }) => id}
      columns={[
        {
          title: "Session",
          cell: ({ id, subject, task }) => (
            <Anchor component={Link} to={`/sessions/${id}`} size="sm">
              {isStaff && <b>{subjectLabel(subject)} · </b>}
              {task.name}
            </Anchor>
          ),
        },
        { title: "Date", cell: ({ performed_on }) => formatDay(performed_on) },
        { title: "Kind", cell: ({ kind }) => capitalise(kind) },
        { title: "Level", cell: ({ level }) => capitalise(level ?? "not known") },
        { title: "Files", cell: describeFiles },
        { title: "Status", cell: ({ status }) => <StateBadge state={status} /> },
        { title: "Score", cell: ({ score }) => <ScoreCell score={score} /> },
      ]}
    />
  );
}

function describeFiles({ recordings, videos }: SessionRow) {
  const counts = [
    recordings && formatCount(recordings, "glove file"),
    videos && formatCount(videos, "video"),
  ];
  return counts.filter(Boolean).join(", ") || "None";
}

function ScoreCell({ score }: { score: SkillScore | null }) {
  if (score?.value == null)
    return (
      <Text size="sm" c="dimmed">
        No score
      </Text>
    );
  return (
    <Group gap={4} align="baseline" wrap="nowrap">
      <Text size="sm" fw={650}>
        {formatScore(score.value, score.target)}
      </Text>
      <Text size="xs" c="dimmed">
        {score.target === "level" ? "of 100" : "predicted rating"}
        {score.time_only && ", from time alone"}
      </Text>
    </Group>
  );
}
