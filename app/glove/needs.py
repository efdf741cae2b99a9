"""Recordings that were read by an earlier release, or for another kind of attempt."""

from sqlalchemy import ColumnElement, func, or_, select

from app.core.database import Db
from app.core.jobs import service as jobs
from app.core.jobs.models import LIVE, Job
from app.glove import service
from app.glove.models import Recording, RecordingAnalysis
from app.glove.values import READING_VERSION
from app.sessions.models import Session
from app.sessions.tasks.models import Task

_IN_THE_BACKGROUND, _IN_A_REQUEST = 20, 200
_READING = Job.kind == "read_recording"


def read_outdated(db: Db) -> None:
    """A few at a time, while no other recording waits. The old analysis shows meanwhile."""
    if not db.scalar(select(Job.id).where(_READING, Job.state.in_(LIVE)).limit(1)):
        given_up = select(Job.target_id).where(_READING, Job.state.in_(("failed", "cancelled")))
        read_again(db, Recording.id.not_in(given_up), most=_IN_THE_BACKGROUND)


def read_again(db: Db, *which: ColumnElement[bool], most: int = _IN_A_REQUEST) -> None:
    """Those that match and are outdated, the newest first. The rest follow in the background."""
    outdated = or_(
        RecordingAnalysis.version < READING_VERSION,
        RecordingAnalysis.form.is_distinct_from(Task.attempt),
    )
    query = (
        select(Recording.id, Recording.session_id)
        .join(RecordingAnalysis)
        .join(Session, Session.id == Recording.session_id)
        .join(Task, Task.id == Session.task_id)
        .where(*which, RecordingAnalysis.current, outdated)
        .order_by(Recording.created_at.desc())
    )
    for recording_id, session_id in db.execute(query.limit(most)).all():
        jobs.enqueue(db, "read_recording", recording_id, session_id=session_id)


def follow_task(db: Db, task: Task) -> None:
    """After a change to what one attempt is, which also decides which recording counts."""
    its = Session.task_id == task.id
    read_again(db, its)
    several = select(Recording.session_id).join(Session).where(its).group_by(Recording.session_id)
    for session_id in db.scalars(several.having(func.count() > 1)).all():
        service.assess(db, session_id)
