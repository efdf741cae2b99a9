import { SimpleGrid, Stack } from "@mantine/core";

import { api } from "@/core/api/client";
import type { Status } from "@/core/api/schema";
import { formatBytes, formatMoment } from "@/core/ui/format";
import { Loaded } from "@/core/ui/Loaded";
import { FailureNotice, Notice } from "@/core/ui/Notice";
import { Page } from "@/core/ui/Page";
import { Section } from "@/core/ui/Section";
import { Stat } from "@/core/ui/Stat";

import { FailedJobs } from "./FailedJobs";
import { LIVE } from "./polling";
import { Queues } from "./Queues";
import { Workers } from "./Workers";

const DATABASES = { sqlite: "SQLite", postgresql: "Postgres" };
const BROKERS = { local: "A file on this computer", redis: "Redis" };

export default function StatusPage() {
  const query = api.useQuery("get", "/api/v1/status", {}, LIVE);
  return (
    <Page title="Status" lead="How this installation is doing. The page keeps itself up to date.">
      <Loaded query={query}>
        {(status) => (
          <>
            <Stack gap="xs">
              <FailureNotice error={query.error} />
              {status.warnings.map((warning) => (
                <Notice key={warning} tone="warning">
                  {warning}
                </Notice>
              ))}
              {!query.error && status.warnings.length === 0 && (
                <Notice tone="good">Every queue has a worker, and the disk has room.</Notice>
              )}
            </Stack>
            <Installation status={status} />
            <Queues queues={status.queues} />
            <Workers status={status} />
            <FailedJobs />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Installation({ status }: { status: Status }) {
  const { disk, database, broker, last_backup_at } = status;
  return (
    <Section title="Installation" lead={`Surehand ${status.version}`}>
      <SimpleGrid cols={{ base: 2, md: 4 }}>
        <Stat
          label="Disk"
          value={`${formatBytes(disk.free_bytes)} free`}
          note={`of ${formatBytes(disk.total_bytes)}. The lab's files take ${formatBytes(disk.stored_bytes)}`}
        />
        <Stat
          label="Database"
          value={formatBytes(database.size_bytes)}
          note={`${DATABASES[database.kind]} ${database.version}`}
        />
        <Stat
          label="Broker"
          value={broker.reachable ? "Answers" : "No answer"}
          note={BROKERS[broker.kind]}
        />
        <Stat
          label="Last backup"
          value={last_backup_at ? formatMoment(last_backup_at) : "None"}
          note="By surehand backup"
        />
      </SimpleGrid>
    </Section>
  );
}
