from sqlalchemy import func, select

from app.core.audit import service as audit
from app.core.database import Db
from app.core.errors import ConflictError, NotFoundError
from app.core.hooks import Hook
from app.core.queries import add, assign
from app.people.models import CONSENTS, Account, Level, Subject
from app.people.subjects.schemas import ConsentChange, SubjectInput

handedness_changed = Hook[[Db, Subject]]()
level_corrected = Hook[[Db, Subject, Level | None, Account]]()
"""With the level that was wrong, and who corrected it."""


def create(db: Db, form: SubjectInput, *, by: Account) -> Subject:
    _check_code(db, form.code, existing=None)
    subject = add(db, Subject(**form.model_dump()))
    _audit_consents(db, subject, {name for name in CONSENTS if getattr(subject, name)}, by=by)
    return subject


def change(
    db: Db, subject: Subject, form: SubjectInput, *, correct_past_sessions: bool, by: Account
) -> None:
    _check_code(db, form.code, existing=subject)
    former_level = subject.level
    changed = assign(db, subject, form.model_dump(include=set(SubjectInput.model_fields)))
    _audit_consents(db, subject, changed, by=by)
    if "handedness" in changed:
        handedness_changed(db, subject)
    if correct_past_sessions and "level" in changed:
        level_corrected(db, subject, former_level, by)


def record_consent(db: Db, form: ConsentChange, *, by: Account) -> None:
    subjects = db.scalars(select(Subject).where(Subject.id.in_(form.subject_ids))).all()
    if len(subjects) < len(set(form.subject_ids)):
        raise NotFoundError("Some of these subjects do not exist, so nothing was changed.")
    for subject in subjects:
        changed = assign(db, subject, {"consent_training": form.consent_training})
        _audit_consents(db, subject, changed, by=by)


def _audit_consents(db: Db, subject: Subject, changed: set[str], *, by: Account) -> None:
    for name in changed.intersection(CONSENTS):
        audit.record(db, by, f"{name}_{'given' if getattr(subject, name) else 'ended'}", subject)


def _check_code(db: Db, code: str, *, existing: Subject | None) -> None:
    same = db.scalar(select(Subject).where(func.lower(Subject.code) == func.lower(code)))
    if same not in (None, existing):
        raise ConflictError(f"There is already a subject with the id {code}.")
