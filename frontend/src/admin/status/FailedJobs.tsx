import { Anchor, Stack, Text } from "@mantine/core";
import { useState } from "react";
import { Link } from "react-router";

import { api } from "@/core/api/client";
import { JobStatus } from "@/core/jobs/JobStatus";
import { formatMoment } from "@/core/ui/format";
import { Pager, pageQuery, STEADY } from "@/core/ui/paging";
import { Section } from "@/core/ui/Section";

import { LIVE } from "./polling";

export function FailedJobs() {
  const [page, setPage] = useState(1);
  const { data: jobs } = api.useQuery(
    "get",
    "/api/v1/jobs",
    { params: { query: { state: ["failed"], ...pageQuery(page) } } },
    { ...LIVE, ...STEADY },
  );
  if (!jobs?.total) return null;
  return (
    <Section title="Failed jobs" lead="Mend the cause, then retry. No upload is lost meanwhile.">
      {jobs.items.map((job) => (
        <Stack key={job.id} gap={4}>
          <Text size="sm" c="dimmed">
            Asked for on {formatMoment(job.queued_at)}
            {job.session_id && (
              <>
                {" · "}
                <Anchor component={Link} to={`/sessions/${job.session_id}`} underline="always">
                  Open its session
                </Anchor>
              </>
            )}
          </Text>
          <JobStatus job={job} />
        </Stack>
      ))}
      <Pager list={jobs} onChange={setPage} />
    </Section>
  );
}
