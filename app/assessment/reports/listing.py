"""The list of sessions, each with its score."""

from collections.abc import Sequence
from datetime import date
from functools import partial
from uuid import UUID

from fastapi import APIRouter
from sqlalchemy import func, select
from sqlalchemy.orm import undefer

from app.assessment.skill.scores import active_scores
from app.core.database import Db
from app.core.schemas import Line
from app.core.web.paging import Page, Pager
from app.core.web.transaction import RequestDb
from app.glove.models import Recording
from app.people.callers import Caller
from app.people.models import Subject
from app.sessions.access import visible_sessions
from app.sessions.attachments import Attachment
from app.sessions.models import Session, SessionKind
from app.sessions.schemas import SessionOutput
from app.video.models import Video
from surehand.skill import SkillScore

router = APIRouter(prefix="/sessions", tags=["sessions"])


class SessionRow(SessionOutput):
    recordings: int
    videos: int
    score: SkillScore | None


@router.get("")
def list_sessions(
    db: RequestDb,
    caller: Caller,
    pager: Pager,
    subject_id: UUID | None = None,
    task_id: UUID | None = None,
    cohort: Line = "",
    kind: SessionKind | None = None,
    since: date | None = None,
    until: date | None = None,
) -> Page[SessionRow]:
    """The latest first."""
    query = visible_sessions(caller)
    if subject_id:
        query = query.where(Session.subject_id == subject_id)
    if task_id:
        query = query.where(Session.task_id == task_id)
    if cohort:
        query = query.where(Session.subject_id.in_(select(Subject.id).filter_by(cohort=cohort)))
    if kind:
        query = query.where(Session.kind == kind)
    if since:
        query = query.where(Session.performed_on >= since)
    if until:
        query = query.where(Session.performed_on <= until)
    latest_first = query.order_by(Session.performed_on.desc(), Session.created_at.desc())
    return pager.page_with(latest_first, partial(_rows, db))


def _rows(db: Db, sessions: Sequence[Session]) -> list[SessionRow]:
    """In a number of queries that does not grow with the page."""
    ids = [session.id for session in sessions]
    # Apart from the page's query, which would work it out for every row that it skips.
    db.execute(select(Session).where(Session.id.in_(ids)).options(undefer(Session.status))).all()
    scores = active_scores(db, ids)
    recordings, videos = _counts(db, Recording, ids), _counts(db, Video, ids)
    return [
        SessionRow(
            **dict(SessionOutput.model_validate(session)),
            recordings=recordings.get(session.id, 0),
            videos=videos.get(session.id, 0),
            score=scores.get(session.id),
        )
        for session in sessions
    ]


def _counts(db: Db, kind: type[Attachment], session_ids: list[UUID]) -> dict[UUID, int]:
    counting = select(kind.session_id, func.count(kind.id)).group_by(kind.session_id)
    return dict(db.execute(counting.where(kind.session_id.in_(session_ids))).all())
