import type { QueueStatus } from "@/core/api/schema";
import { DataTable } from "@/core/ui/DataTable";
import { capitalise } from "@/core/ui/format";
import { Section } from "@/core/ui/Section";

import { formatWait } from "./polling";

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
