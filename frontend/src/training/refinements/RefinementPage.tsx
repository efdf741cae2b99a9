import { api } from "@/core/api/client";
import type { RefinementOutput } from "@/core/api/schema";
import { StateBadge } from "@/core/jobs/StateBadge";
import { isLive } from "@/core/jobs/states";
import { formatCount, formatMoment } from "@/core/ui/format";
import { Loaded } from "@/core/ui/Loaded";
import { Page } from "@/core/ui/Page";
import { useRouteId } from "@/core/ui/urlParams";
import { SwitchNotice } from "@/video/detectors/SwitchNotice";

import { BeforeAndAfter } from "./BeforeAndAfter";
import { Controls } from "./Controls";
import { CycleSection } from "./CycleSection";
import { describeProgress, FILTERS, RECIPES } from "./labels";
import { Recommendation } from "./Recommendation";
import { ReviewLink } from "./ReviewLink";
import { ScoreCurve } from "./ScoreCurve";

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
          title={`Refinement of ${(refinement.finds_hands ? refinement.camera : refinement.base_detector).name}`}
          back={{ to: "/detectors", label: "Detectors" }}
          lead={
            <>
              {RECIPES[refinement.recipe]} ·{" "}
              {refinement.recipe === "paper" && `${FILTERS[refinement.filters]} · `}
              {formatCount(refinement.video_ids.length, "video")} · Started{" "}
              {formatMoment(refinement.created_at)} · {describeProgress(refinement)} cycles done{" "}
              <StateBadge state={refinement.state} />
            </>
          }
          actions={
            <>
              <Controls refinement={refinement} />
              {refinement.finds_hands && <ReviewLink cameraId={refinement.camera.id} />}
            </>
          }
        >
          <Recommendation refinement={refinement} />
          <SwitchNotice camera={refinement.camera} />
          <ScoreCurve refinement={refinement} />
          <BestClip refinement={refinement} />
          {refinement.cycles.map((cycle) => (
            <CycleSection key={cycle.id} cycle={cycle} refinement={refinement} />
          ))}
        </Page>
      )}
    </Loaded>
  );
}

function BestClip({ refinement: { cycles, best_cycle } }: { refinement: RefinementOutput }) {
  const done = cycles.filter(({ outcome }) => outcome);
  const [first, shown] = [done[0], done.find(({ number }) => number === best_cycle) ?? done.at(-1)];
  return first && shown && <BeforeAndAfter first={first} shown={shown} />;
}
