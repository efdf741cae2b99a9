"""What a session's recordings need: each to be read, and all to be assessed together.

Whatever changes one holds the session first. Both jobs are quick, so a change starts them afresh.
"""

from uuid import UUID

from sqlalchemy import ColumnElement, func, or_, select, update

from app.core.database import Db, hold
from app.core.jobs import service as jobs
from app.core.jobs.needs import JobChange, Need
from app.core.queries import retire
from app.glove.models import Assessment, Recording, RecordingAnalysis
from app.glove.values import READING_VERSION
from app.sessions.models import Session
from app.sessions.tasks.models import Task

_IN_THE_BACKGROUND, _IN_A_REQUEST = 20, 200


def need_reading(db: Db, recording: Recording) -> None:
    """Any earlier analysis shows meanwhile."""
    hold(db, Session, recording.session_id)
    _set_reading_need(db, recording.id, "now")
    jobs.enqueue(db, "read_recording", recording.id, session_id=recording.session_id)


def withdraw_reading(db: Db, recording: Recording) -> None:
    """The reading is being corrected, so nothing rests on it until it has been done again."""
    need_reading(db, recording)
    retire(db, RecordingAnalysis, RecordingAnalysis.recording_id == recording.id)
    need_assessment(db, recording.session_id)


def need_assessment(db: Db, session_id: UUID) -> None:
    """The session's metrics and score no longer match its files: withdraw and redo them."""
    _set_assessment_need(db, session_id, "now")
    jobs.enqueue(db, "assess_session", session_id, session_id=session_id)
    retire(db, Assessment, Assessment.session_id == session_id)


def resume(db: Db, recording: Recording) -> None:
    """Bring a recording back into its session, with any edits to its repetitions."""
    if recording.analysis:
        recording.reading_need = "met"
        need_assessment(db, recording.session_id)
    else:
        need_reading(db, recording)


def follow_session(db: Db, session: Session) -> None:
    if db.scalar(select(Recording.id).filter_by(session_id=session.id).limit(1)):
        need_assessment(db, session.id)


def follow_task(db: Db, task: Task) -> None:
    """What one attempt is decides how a recording is divided, and which of several counts."""
    its = Session.task_id == task.id
    _read_outdated(db, its, most=_IN_A_REQUEST)
    several = select(Recording.session_id).join(Session).where(its).group_by(Recording.session_id)
    for session_id in db.scalars(several.having(func.count() > 1)).all():
        need_assessment(db, session_id)


def follow_reading_job(db: Db, change: JobChange) -> None:
    if recording := db.get(Recording, change.target_id):
        hold(db, Session, recording.session_id)
        _set_reading_need(db, recording.id, change.need)


def follow_assessment_job(db: Db, change: JobChange) -> None:
    _set_assessment_need(db, change.target_id, change.need)


def catch_up(db: Db) -> None:
    """Read outdated recordings again, a few at a time, while no other waits."""
    if not db.scalar(select(Recording.id).filter_by(reading_need="now").limit(1)):
        _read_outdated(db, Recording.reading_need == "met", most=_IN_THE_BACKGROUND)


def _read_outdated(db: Db, which: ColumnElement[bool], *, most: int) -> None:
    """Those read by an earlier release, or for another kind of attempt. The newest first."""
    outdated = or_(
        RecordingAnalysis.version < READING_VERSION,
        RecordingAnalysis.form.is_distinct_from(Task.attempt),
    )
    query = (
        select(Recording)
        .join(RecordingAnalysis)
        .join(Session, Session.id == Recording.session_id)
        .join(Task, Task.id == Session.task_id)
        .where(which, RecordingAnalysis.current, outdated)
        .order_by(Recording.created_at.desc())
    )
    for recording in db.scalars(query.limit(most)).all():
        need_reading(db, recording)


def _set_reading_need(db: Db, recording_id: UUID, need: Need) -> None:
    db.execute(update(Recording).where(Recording.id == recording_id).values(reading_need=need))


def _set_assessment_need(db: Db, session_id: UUID, need: Need) -> None:
    db.execute(update(Session).where(Session.id == session_id).values(assessment_need=need))
