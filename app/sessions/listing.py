"""Rows for a page of sessions, in a number of queries that does not grow with the page."""

from collections import Counter
from collections.abc import Sequence

from sqlalchemy import select

from app.database import Db
from app.recordings.models import Recording
from app.sessions.models import Session
from app.sessions.schemas import SessionOutput, SessionRow
from app.skill.scores import active_scores
from app.videos.models import Video


def rows(db: Db, sessions: Sequence[Session]) -> list[SessionRow]:
    ids = [session.id for session in sessions]
    recordings, videos = (
        Counter(db.scalars(select(owner).where(owner.in_(ids))))
        for owner in (Recording.session_id, Video.session_id)
    )
    scores = active_scores(db, ids)
    return [
        SessionRow(
            **dict(SessionOutput.model_validate(session)),
            recordings=recordings[session.id],
            videos=videos[session.id],
            score=scores.get(session.id),
        )
        for session in sessions
    ]
