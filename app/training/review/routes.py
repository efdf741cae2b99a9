from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Depends
from fastapi.responses import FileResponse
from sqlalchemy import select

from app.core.queries import find
from app.core.web.paging import Page, Pager
from app.core.web.transaction import RequestDb
from app.people.callers import Staff, staff_only
from app.training.review import service
from app.training.review.models import ReviewFrame, ReviewState
from app.training.review.schemas import CorrectedBoxes, ReviewFrameOutput, ReviewSummary
from app.video.frames import usable
from app.video.models import Camera

router = APIRouter(tags=["review"], dependencies=staff_only)


def _frame(db: RequestDb, frame_id: UUID) -> ReviewFrame:
    return find(db, usable(ReviewFrame), frame_id)


OneFrame = Annotated[ReviewFrame, Depends(_frame)]


@router.get("/cameras/{camera_id}/review")
def read_review_summary(db: RequestDb, camera_id: UUID) -> ReviewSummary:
    return service.summarise(db, find(db, select(Camera), camera_id))


@router.get("/cameras/{camera_id}/review-frames")
def list_review_frames(
    db: RequestDb, pager: Pager, camera_id: UUID, state: ReviewState = "waiting"
) -> Page[ReviewFrameOutput]:
    """Every cycle of a refinement tops up those waiting."""
    frames = service.of_camera(find(db, select(Camera), camera_id))
    chosen = frames.where(ReviewFrame.state == state).order_by(ReviewFrame.created_at)
    return pager.page(chosen, ReviewFrameOutput)


@router.get("/review-frames/{frame_id}/picture", response_class=FileResponse)
def read_review_picture(frame: OneFrame) -> FileResponse:
    return FileResponse(frame.path, media_type="image/jpeg")


@router.put("/review-frames/{frame_id}/boxes")
def correct_frame(
    db: RequestDb, caller: Staff, frame: OneFrame, form: CorrectedBoxes
) -> ReviewFrameOutput:
    """Refinements that start after this use the frame."""
    service.correct(db, frame, form.boxes, by=caller)
    return ReviewFrameOutput.model_validate(frame)


@router.post("/review-frames/{frame_id}/skip")
def skip_frame(frame: OneFrame) -> ReviewFrameOutput:
    """For a frame that cannot be judged. No refinement uses its boxes."""
    service.skip(frame)
    return ReviewFrameOutput.model_validate(frame)
