import type { QueueStatus } from "@/api/schema";
import { DataTable } from "@/ui/DataTable";
import { capitalise } from "@/ui/format";
import { Section } from "@/ui/Section";

import { formatWait } from "./live";

export function Queues({ queues }: { queues: QueueStatus[] }) {
  return (
    <Section title="Queues" lead="Training has its own, so that a report never waits behind it.">
      <DataTable
        label="Queues"
        rows={queues}
        rowKey={({ name }) => name}
        columns={[
          { title: "Queue", cell: ({ name }) => capitalise(name) },
          { title: "Workers", cell: ({ workers }) => workers || "None" },
          { title: "Waiting", cell: ({ waiting }) => waiting },
          { title: "Running", cell: ({ running }) => running },
          { title: "Failed", cell: ({ failed }) => failed },
          {
            title: "Longest wait",
            cell: ({ oldest_wait_s }) => (oldest_wait_s === null ? "–" : formatWait(oldest_wait_s)),
          },
        ]}
      />
    </Section>
  );
}
