"""A task's example: the only way that a trainee sees someone else's movement."""

from sqlalchemy import ColumnElement, select

from app.core.audit import service as audit
from app.core.database import Db
from app.core.errors import ConflictError
from app.core.files.models import StoredFile
from app.glove.models import Assessment, Recording
from app.glove.values import LONGEST_REPLAY_S
from app.people.models import Account, Subject
from app.sessions.models import Session
from app.sessions.tasks.models import Task
from app.video.models import Video
from surehand.glove import HandPoses, hand_poses


def publish(db: Db, task: Task, session: Session | None, *, by: Account) -> None:
    if session and session.task_id != task.id:
        raise ConflictError("That session is of another task.")
    if session and not session.subject.consent_example:
        raise ConflictError(f"{session.subject.code} has not consented to serve as an example.")
    task.example_session_id = session.id if session else None
    audit.record(db, by, "example_chosen", task)


def _published(task: Task) -> ColumnElement[bool]:
    """Consent is checked on every read, so that withdrawing it takes effect at once."""
    return (Session.id == task.example_session_id) & Subject.consent_example


def clip(db: Db, task: Task) -> StoredFile | None:
    """The playback copy of the example's first video. No other was checked for faces."""
    videos = select(Video).join(Session).join(Subject).where(_published(task))
    first = db.scalar(videos.order_by(Video.created_at).limit(1))
    return first.playback if first else None


def typical_movement(db: Db, task: Task, *, caller: Account) -> HandPoses | None:
    """The example's attempt, or its repetition of median length.

    Lacking an example, staff see the latest expert's.
    """
    assessments = (
        select(Assessment)
        .join(Session)
        .join(Subject)
        .where(Assessment.current, Session.task_id == task.id)
        .order_by(Session.performed_on.desc(), Session.created_at)
        .limit(1)
    )
    assessment = db.scalar(assessments.where(_published(task)))
    if assessment is None and caller.is_staff:
        assessment = db.scalar(assessments.where(Session.level == "expert"))
    if assessment is None or not assessment.counted:
        return None
    file = assessment.counted[0]
    spans = [(part.start_s, part.end_s) for part in file.parts if part.marked]
    if assessment.basis.covers == "attempt":
        spans = [file.span_s]
    start_s, end_s = sorted(spans, key=lambda span: span[1] - span[0])[len(spans) // 2]
    analysis = db.get_one(Recording, file.recording_id).analysis
    if analysis is None or end_s - start_s > LONGEST_REPLAY_S:
        return None
    return hand_poses(analysis.load_signals(), start_s=start_s, end_s=end_s)
