import { api, WHOLE_LIST } from "@/core/api/client";
import type { CycleOutput, MarkedBox, StillOutput } from "@/core/api/schema";
import { FrameBox } from "@/core/frames/FrameBox";
import classes from "@/core/frames/frames.module.css";
import { formatClock } from "@/core/ui/format";

const ROLES = {
  kept: { label: "Kept", colour: "#63e6be" },
  dropped: { label: "Dropped", colour: "#ffa8a8", dashed: true },
  added: { label: "Added", colour: "#ffe066", dashed: true },
  before: { colour: "#ffc078" },
  after: { colour: "#63e6be" },
};

export function useStills({ id }: CycleOutput) {
  return api.useQuery(
    "get",
    "/api/v1/cycles/{cycle_id}/stills",
    { params: { ...WHOLE_LIST.params, path: { cycle_id: id } } },
    { select: (list) => list.items },
  );
}

interface Props {
  still: Pick<StillOutput, "id" | "time_s">;
  boxes: readonly { role: MarkedBox["role"]; xyxy: readonly number[] }[];
  hidden?: boolean;
}

export function StillPicture({ still, boxes, hidden }: Props) {
  return (
    <div className={classes.frame} hidden={hidden}>
      <img
        src={`/api/v1/stills/${still.id}/picture`}
        alt={`The frame at ${formatClock(still.time_s)}`}
      />
      {boxes.map(({ role, xyxy }, place) => (
        <FrameBox key={place} corners={xyxy} {...ROLES[role]} />
      ))}
    </div>
  );
}
