from datetime import datetime
from typing import Annotated
from uuid import UUID

from pydantic import Field

from app.core.schemas import Input, Named, Output
from app.sessions.tasks.rubrics import POINTS
from app.sessions.tasks.schemas import RubricOutput
from surehand.skill import Estimate


class RatingInput(Input):
    """Each list has one entry for each of the rubric's, in the same order."""

    rubric_id: UUID
    points: list[Annotated[int, Field(ge=1, le=POINTS)]]
    checklist: list[bool]
    critical_errors: list[bool]
    blind: bool = Field(False, description="The rater saw no name, level or machine score")


class RatingOutput(Output):
    created_at: datetime
    rater: Named
    rubric: RubricOutput
    points: list[int]
    checklist: list[bool]
    critical_errors: list[bool]
    blind: bool
    score: float = Field(description="The sum of the points")
    failed: bool = Field(description="A critical error was marked")


class BlindSession(Output):
    """All that a rater may know before rating."""

    session_id: UUID
    task: Named
    rubric: RubricOutput
    video_ids: list[UUID]


class RaterPair(Output):
    raters: tuple[Named, Named]
    sessions: int
    icc: Estimate | None = Field(description="ICC(2,1); null with too few sessions or no spread")
    mean_difference: float = Field(description="The first rater's total less the second's")


class ModelAgreement(Output):
    model_version: int
    sessions: int
    spearman: float | None
    icc: Estimate | None = Field(description="Only for a model that predicts ratings")


class RaterAgreement(Output):
    """From the ratings on the task's present rubric items."""

    ratings: int
    not_blind: int
    pairs: list[RaterPair]
    model: ModelAgreement | None
