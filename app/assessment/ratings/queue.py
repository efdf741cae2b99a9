"""The sessions that wait for a rater."""

from collections.abc import Sequence

from sqlalchemy import Select, case, func, select
from sqlalchemy.orm import joinedload

from app.assessment.ratings.models import Rating
from app.assessment.ratings.schemas import BlindSession
from app.core.database import Db
from app.people.models import Account
from app.sessions.models import Session
from app.sessions.tasks.models import Task
from app.video.models import Video


def waiting_for(rater: Account) -> Select[Session]:
    """Tests first, and otherwise in a drawn order, so that the order gives nobody away."""
    given = select(func.count()).where(Rating.session_id == Session.id).scalar_subquery()
    wanted = case((Session.lot < Task.double_rating_share, 2), else_=1)
    return (
        select(Session)
        .join(Task)
        .where(
            Session.id.in_(select(Video.session_id).where(Video.playback_id.is_not(None))),
            Session.id.not_in(select(Rating.session_id).where(Rating.rater_id == rater.id)),
            Session.subject_id.is_distinct_from(rater.subject_id),
            given < wanted,
        )
        .options(joinedload(Session.task).selectinload(Task.rubrics))
        .order_by(Session.kind != "test")
    )


def blinded(db: Db, sessions: Sequence[Session]) -> list[BlindSession]:
    playable = db.execute(
        select(Video.session_id, Video.id)
        .where(Video.session_id.in_([each.id for each in sessions]), Video.playback_id.is_not(None))
        .order_by(Video.created_at)
    ).all()
    return [
        BlindSession.model_validate(
            {
                "session_id": session.id,
                "task": session.task,
                "rubric": session.task.rubric,
                "video_ids": [video.id for video in playable if video.session_id == session.id],
            }
        )
        for session in sessions
    ]
