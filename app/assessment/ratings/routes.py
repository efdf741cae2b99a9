from functools import partial
from uuid import UUID

from fastapi import APIRouter

from app.assessment.ratings import queue, service
from app.assessment.ratings.schemas import BlindSession, RatingInput, RatingOutput
from app.core.web.paging import Page, Pager
from app.core.web.transaction import RequestDb
from app.people.callers import Staff, staff_only
from app.sessions.dependencies import VisibleSession
from app.sessions.models import Session

router = APIRouter(tags=["ratings"], dependencies=staff_only)


@router.get("/rating-queue")
def list_rating_queue(
    db: RequestDb, caller: Staff, pager: Pager, task_id: UUID | None = None
) -> Page[BlindSession]:
    """Sessions with a video that still need a rating, other than those the caller has rated."""
    query = queue.waiting_for(caller)
    return pager.page_with(
        query.where(Session.task_id == task_id) if task_id else query, partial(queue.blinded, db)
    )


@router.put("/sessions/{session_id}/rating")
def rate_session(
    db: RequestDb, caller: Staff, session: VisibleSession, form: RatingInput
) -> RatingOutput:
    """Sets the caller's own rating. A session's rating is the mean of its raters' totals."""
    return RatingOutput.model_validate(service.rate(db, session, form, by=caller))


@router.delete("/sessions/{session_id}/rating", status_code=204)
def withdraw_rating(db: RequestDb, caller: Staff, session: VisibleSession) -> None:
    service.withdraw(db, session, by=caller)
