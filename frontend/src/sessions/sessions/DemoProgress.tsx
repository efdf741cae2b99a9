import { api } from "@/core/api/client";
import { JobStatus } from "@/core/jobs/JobStatus";
import { formatCount } from "@/core/ui/format";
import { Notice } from "@/core/ui/Notice";

export function DemoProgress() {
  const { data: jobs } = api.useQuery("get", "/api/v1/jobs", {
    params: { query: { state: ["queued", "running"] } },
  });
  if (!jobs?.total) return null;
  const filling = jobs.items.find(({ kind }) => kind === "fill_demo");
  return (
    <Notice title="The demo lab is still being analysed">
      {filling ? (
        <JobStatus job={filling} />
      ) : (
        `${formatCount(jobs.total, "step")} to go. Sessions marked Analysed can be opened now, and scores follow once the skill model is trained.`
      )}
    </Notice>
  );
}
