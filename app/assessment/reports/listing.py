"""Rows for a page of sessions, in a number of queries that does not grow with the page."""

from collections.abc import Sequence

from sqlalchemy.orm import selectinload

from app.assessment.skill.scores import active_scores
from app.core.database import Db
from app.core.jobs.models import Job
from app.glove.models import Recording
from app.sessions.models import Session
from app.sessions.schemas import SessionOutput, SessionRow
from app.video.models import Video

FOR_STATUS = (
    selectinload(Session.jobs).load_only(Job.state),
    selectinload(Session.recordings).load_only(Recording.id).lazyload("*"),
    selectinload(Session.videos).load_only(Video.id).lazyload("*"),
)


def rows(db: Db, sessions: Sequence[Session]) -> list[SessionRow]:
    scores = active_scores(db, [session.id for session in sessions])
    return [
        SessionRow(
            **dict(SessionOutput.model_validate(session)),
            recordings=len(session.recordings),
            videos=len(session.videos),
            score=scores.get(session.id),
        )
        for session in sessions
    ]
