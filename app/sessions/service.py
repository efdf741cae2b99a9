from sqlalchemy import select

from app.accounts.models import Account
from app.audit import service as audit
from app.database import Db
from app.queries import add, assign, find
from app.recordings import service as recordings
from app.sessions.models import Session
from app.sessions.schemas import SessionInput
from app.subjects.models import Subject
from app.tasks.models import Task
from app.videos import service as videos


def create(db: Db, form: SessionInput) -> Session:
    return add(db, Session(**_values(db, form)))


def change(db: Db, session: Session, form: SessionInput, *, by: Account) -> None:
    changed = assign(db, session, _values(db, form))
    if changed:
        audit.record(db, by, "changed", session)
    if changed & {"subject", "task"}:
        measure_again(db, session)


def _values(db: Db, form: SessionInput) -> dict[str, object]:
    subject = find(db, select(Subject), form.subject_id)
    return {
        "subject": subject,
        "task": find(db, select(Task), form.task_id),
        "performed_on": form.performed_on,
        "kind": form.kind,
        "level": form.level if "level" in form.model_fields_set else subject.level,
    }


def measure_again(db: Db, session: Session) -> None:
    """Metrics depend on which hand is dominant, and scores on the subject and the task."""
    if recordings.of_session(db, session):
        recordings.assess(db, session.id)
    for video in videos.of_session(db, session):
        videos.track(db, video)


def delete(db: Db, session: Session, *, by: Account) -> None:
    for recording in recordings.of_session(db, session):
        recordings.delete(db, recording, by=by)
    for video in videos.of_session(db, session):
        videos.delete(db, video, by=by)
    if session.task.example_session_id == session.id:
        session.task.example_session_id = None
    audit.record(db, by, "deleted", session)
    db.delete(session)
