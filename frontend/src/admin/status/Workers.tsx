import { Badge, Code, Stack } from "@mantine/core";
import { IconServerOff } from "@tabler/icons-react";

import type { Status, WorkerStatus } from "@/core/api/schema";
import { JobStatus } from "@/core/jobs/JobStatus";
import { DataTable } from "@/core/ui/DataTable";
import { EmptyState } from "@/core/ui/EmptyState";
import { capitalise, formatCount } from "@/core/ui/format";
import { Section } from "@/core/ui/Section";

import { formatWait } from "./polling";

export function Workers({ status: { workers, checked_at } }: { status: Status }) {
  const silence = ({ seen_at }: WorkerStatus) =>
    (Date.parse(checked_at) - Date.parse(seen_at)) / 1000;
  return (
    <Section title="Workers">
      {workers.length === 0 ? (
        <EmptyState icon={IconServerOff} title="No worker is running">
          Start one with <Code>surehand worker</Code>, given this server's settings and data folder.
        </EmptyState>
      ) : (
        <DataTable
          label="Workers"
          rows={workers}
          rowKey={({ id }) => id}
          columns={[
            { title: "Machine", cell: ({ host }) => host },
            {
              title: "Queue",
              cell: ({ queue, slots }) =>
                `${capitalise(queue)}, ${formatCount(slots, "job")} at a time`,
            },
            { title: "Version", cell: ({ version }) => version },
            { title: "Last seen", cell: (worker) => `${formatWait(silence(worker))} ago` },
            { title: "Doing", cell: (worker) => <Doing worker={worker} /> },
          ]}
        />
      )}
    </Section>
  );
}

function Doing({ worker: { alive, jobs } }: { worker: WorkerStatus }) {
  if (!alive) return <Badge color="red">Not answering</Badge>;
  if (jobs.length === 0) return "Waiting for work";
  return (
    <Stack gap="xs" miw={{ md: "12rem" }}>
      {jobs.map((job) => (
        <JobStatus key={job.id} job={job} />
      ))}
    </Stack>
  );
}
