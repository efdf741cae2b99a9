from sqlalchemy import select

from app.assessment.progress import pass_marks
from app.assessment.progress.models import SignOff
from app.core.audit import service as audit
from app.core.database import Db
from app.core.errors import ConflictError, ForbiddenError, NotFoundError
from app.core.queries import add
from app.people.models import Account, Subject
from app.sessions.tasks.models import Task


def sign(db: Db, subject: Subject, task: Task, *, note: str, by: Account) -> SignOff:
    if by.subject_id == subject.id:
        raise ForbiddenError("Someone else must sign you off.")
    if earlier := _existing(db, subject, task):
        raise ConflictError(f"{earlier.signed_by.name} has already signed this off.")
    mark = pass_marks.in_force(db).get(task.id)
    audit.record(db, by, "signed_off", subject)
    return add(
        db,
        SignOff(
            subject_id=subject.id,
            task_id=task.id,
            signed_by=by,
            pass_mark_version=mark.version if mark else None,
            note=note,
        ),
    )


def withdraw(db: Db, subject: Subject, task: Task, *, by: Account) -> None:
    sign_off = _existing(db, subject, task)
    if sign_off is None:
        raise NotFoundError("This has not been signed off.")
    audit.record(db, by, "sign_off_withdrawn", subject)
    db.delete(sign_off)


def _existing(db: Db, subject: Subject, task: Task) -> SignOff | None:
    return db.scalar(select(SignOff).filter_by(subject_id=subject.id, task_id=task.id))
