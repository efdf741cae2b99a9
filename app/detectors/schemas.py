from datetime import datetime
from uuid import UUID

from pydantic import Field

from app.detectors.models import CycleStage
from app.jobs.models import JobState
from app.jobs.schemas import JobOutput
from app.schemas import Input, Name, Named, Output
from surehand.detector.results import CycleOutcome, Recipe


class CameraInput(Input):
    name: Name


class CameraOutput(Named):
    detector: Named
    next_detector: Named | None = Field(description="Takes over when it has tracked every video")


class DetectorChoice(Input):
    detector_id: UUID


class DetectorOutput(Named):
    learnt_from_erased: bool = Field(description="It learnt from someone who has been erased")
    created_at: datetime


class RefinementInput(Input):
    video_ids: list[UUID] = Field(min_length=1, max_length=200, description="Of one camera set-up")
    recipe: Recipe = "default"
    cycles: int | None = Field(None, ge=1, le=50, description="If null, the recipe's own number")


class CycleOutput(Output):
    id: UUID
    number: int
    stage: CycleStage
    outcome: CycleOutcome | None
    detector: Named | None
    job: JobOutput


class RefinementOutput(Output):
    id: UUID
    created_at: datetime
    camera: CameraOutput
    base_detector: Named
    recipe: Recipe
    planned_cycles: int
    video_ids: list[UUID]
    state: JobState
    cycles: list[CycleOutput]
    best_cycle: int | None = Field(
        description="0 if no cycle beat the starting detector; null with no independent check"
    )
    recommended: Named | None = Field(description="The best cycle's detector, if it is better")
