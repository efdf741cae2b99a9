from fastapi import APIRouter

from app.accounts.callers import Staff
from app.ratings import service
from app.ratings.schemas import RatingInput, RatingOutput
from app.sessions.dependencies import VisibleSession
from app.web.transaction import RequestDb

router = APIRouter(prefix="/sessions/{session_id}/rating", tags=["ratings"])


@router.put("")
def rate_session(
    db: RequestDb, caller: Staff, session: VisibleSession, form: RatingInput
) -> RatingOutput:
    """The caller's own score. A model that learns from ratings takes the raters' mean."""
    return RatingOutput.model_validate(service.rate(db, session, form.score, by=caller))


@router.delete("", status_code=204)
def withdraw_rating(db: RequestDb, caller: Staff, session: VisibleSession) -> None:
    service.withdraw(db, session, by=caller)
