import { api } from "@/api/client";
import { SwitchNotice } from "@/detectors/SwitchNotice";
import { StateBadge } from "@/jobs/StateBadge";
import { isLive } from "@/jobs/states";
import { useRouteId } from "@/ui/address";
import { formatCount, formatMoment } from "@/ui/format";
import { Loaded } from "@/ui/Loaded";
import { Page } from "@/ui/Page";

import { AgreementCurve } from "./AgreementCurve";
import { CycleSection } from "./CycleSection";
import { Recommendation } from "./Recommendation";
import { describeProgress, RECIPES } from "./words";

/** A cycle's change of stage and a camera's switch have no events of their own. */
const POLL_MS = 1_500;

export default function RefinementPage() {
  const query = api.useQuery(
    "get",
    "/api/v1/refinements/{refinement_id}",
    { params: { path: { refinement_id: useRouteId() } } },
    {
      refetchInterval: ({ state: { data } }) =>
        data && (isLive(data) || data.camera.next_detector) ? POLL_MS : false,
    },
  );
  return (
    <Loaded query={query}>
      {(refinement) => (
        <Page
          title={`Refinement of ${refinement.camera.name}`}
          back={{ to: "/detectors", label: "Detectors" }}
          lead={
            <>
              {RECIPES[refinement.recipe]} · {formatCount(refinement.video_ids.length, "video")} ·
              Started {formatMoment(refinement.created_at)} · {describeProgress(refinement)} cycles
              done <StateBadge state={refinement.state} />
            </>
          }
        >
          <Recommendation refinement={refinement} />
          <SwitchNotice camera={refinement.camera} />
          <AgreementCurve refinement={refinement} />
          {refinement.cycles.map((cycle) => (
            <CycleSection key={cycle.id} cycle={cycle} refinement={refinement} />
          ))}
        </Page>
      )}
    </Loaded>
  );
}
