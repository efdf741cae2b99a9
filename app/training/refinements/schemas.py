from datetime import datetime
from uuid import UUID

from pydantic import Field

from app.core.jobs.schemas import JobOutput
from app.core.schemas import Input, Named, Output
from app.training.refinements.models import CycleStage, RefinementState
from app.video.cameras.schemas import CameraOutput
from surehand.detector import CycleOutcome, MarkedBox, PaperFilters, RefinementRecipe, StillKind

MOST_CYCLES_AT_ONCE = 50


class RefinementInput(Input):
    video_ids: list[UUID] = Field(min_length=1, max_length=200, description="Of one camera set-up")
    detector_id: UUID | None = Field(None, description="To start from. If null, the camera's")
    recipe: RefinementRecipe = "default"
    filters: PaperFilters = Field("both", description="For the paper's recipe")
    cycles: int | None = Field(
        None,
        ge=1,
        le=MOST_CYCLES_AT_ONCE,
        description="Run exactly this many. If null, stop when the check no longer improves",
    )


class MoreCycles(Input):
    cycles: int = Field(1, ge=1, le=MOST_CYCLES_AT_ONCE)


class CycleOutput(Output):
    id: UUID
    number: int
    stage: CycleStage
    outcome: CycleOutcome | None
    detector: Named | None
    job: JobOutput


class StillOutput(Output):
    id: UUID
    kind: StillKind
    video_id: UUID
    time_s: float
    boxes: list[MarkedBox]


class RefinementOutput(Output):
    id: UUID
    created_at: datetime
    camera: CameraOutput
    base_detector: Named
    finds_hands: bool = Field(description="If not, its results can be downloaded and not activated")
    recipe: RefinementRecipe
    filters: PaperFilters
    planned_cycles: int
    stops_early: bool = Field(description="Whether it ends when the check no longer improves")
    video_ids: list[UUID]
    state: RefinementState
    pausing: bool = Field(description="No cycle follows the present one until it is resumed")
    seconds_left: float | None = Field(description="An estimate, if every planned cycle runs")
    cycles: list[CycleOutput]
    best_cycle: int | None = Field(
        description="0 if no cycle beat the starting detector; null with no independent check"
    )
    recommended: Named | None = Field(
        description="The best cycle's detector, if it was shown to beat the camera's"
    )
