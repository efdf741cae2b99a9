from sqlalchemy import select

from app.core.audit import service as audit
from app.core.database import Db, see_the_bin
from app.core.errors import ForbiddenError
from app.core.hooks import Hook
from app.core.queries import add, assign, find
from app.people.models import Account, Level, Subject
from app.sessions.models import Session
from app.sessions.schemas import SessionInput
from app.sessions.tasks.models import Task

figures_outdated = Hook[[Db, Session]]()
"""Metrics depend on which hand is dominant, and scores on the subject and the task."""


def create(db: Db, form: SessionInput, *, by: Account) -> Session:
    if not by.is_staff:
        if form.subject_id != by.subject_id or form.kind != "practice" or form.level:
            raise ForbiddenError("A trainee may add only their own practice, at their own level.")
        form = SessionInput(**form.model_dump(exclude={"level"}))
    return add(db, Session(**_values(db, form), self_recorded=not by.is_staff))


def change(db: Db, session: Session, form: SessionInput, *, by: Account) -> None:
    former_id = session.subject_id if session.subject_id != form.subject_id else None
    changed = assign(db, session, _values(db, form))
    if changed & {"subject", "task"}:
        audit.record(db, by, "moved", session, former_subject_id=former_id)
        session.self_recorded = False
        # It was published as an example of one task, with the consent of one person.
        for task in db.scalars(select(Task).filter_by(example_session_id=session.id)).all():
            task.example_session_id = None
        figures_outdated(db, session)
    elif changed:
        audit.record(db, by, "changed", session)


def correct_levels(db: Db, subject: Subject, wrong: Level | None, by: Account) -> None:
    """Give the subject's present level to their sessions that have the wrong one, or none.

    Those of another level keep it: they are from before or after a promotion.
    """
    # A session that is restored must not bring the mistake back.
    see_the_bin(db)
    for session in db.scalars(select(Session).where(Session.subject == subject)).all():
        if session.level in (wrong, None) and assign(db, session, {"level": subject.level}):
            audit.record(db, by, "changed", session)


def _values(db: Db, form: SessionInput) -> dict[str, object]:
    subject = find(db, select(Subject), form.subject_id)
    return {
        "subject": subject,
        "task": find(db, select(Task), form.task_id),
        "performed_on": form.performed_on,
        "kind": form.kind,
        "level": form.level if "level" in form.model_fields_set else subject.level,
    }


def follow_handedness(db: Db, subject: Subject) -> None:
    for session in db.scalars(select(Session).where(Session.subject == subject)).all():
        figures_outdated(db, session)
