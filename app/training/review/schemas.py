from typing import Annotated
from uuid import UUID

from pydantic import AfterValidator, Field

from app.core.schemas import Input, Output
from app.training.review.models import ReviewState
from surehand.detector import Corners, FrameUse


def _inside_the_picture(box: Corners) -> Corners:
    x1, y1, x2, y2 = box
    if not (0 <= x1 < x2 <= 1 and 0 <= y1 < y2 <= 1):
        raise ValueError("a box is x1, y1, x2, y2, from 0 to 1, with x1 < x2 and y1 < y2")
    return box


class CorrectedBoxes(Input):
    boxes: list[Annotated[Corners, AfterValidator(_inside_the_picture)]] = Field(
        max_length=30, description="One for every hand in view, as shares of the picture"
    )


class ReviewFrameOutput(Output):
    id: UUID
    video_id: UUID
    time_s: float
    use: FrameUse
    state: ReviewState
    boxes: list[Corners]


class ReviewSummary(Output):
    waiting: int
    for_training: int
    for_validation: int = Field(description="Corrected frames that show at least one hand")
    needed_for_validation: int = Field(description="From this many, cycles are scored on them")
