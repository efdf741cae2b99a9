"""Erasure overrides immutability and skips the bin."""

import logging
from collections.abc import Sequence
from functools import partial

from sqlalchemy import ColumnElement, delete, or_, select

from app.admin.bin import service as the_bin
from app.admin.erasure import ledger, withdrawals
from app.admin.storage import leftovers
from app.assessment.progress.models import PassMark, SignOff
from app.assessment.ratings.models import Rating
from app.assessment.skill.erasure import flag_models
from app.core.audit import service as audit
from app.core.audit.models import AuditEvent
from app.core.database import Db, after_commit, engine, lock, see_the_bin
from app.core.errors import ConflictError
from app.core.uploads import service as uploads
from app.core.uploads.models import Upload
from app.people.models import Account, Subject
from app.people.subjects.schemas import SubjectName
from app.sessions.comments.models import Comment
from app.sessions.models import Session
from app.sessions.uploads.matching import Directory
from app.training.refinements.erasure import flag_detectors

log = logging.getLogger(__name__)


def erase(db: Db, subject: Subject, *, by: Account | None) -> None:
    """`by` is None when a restore repeats an erasure."""
    see_the_bin(db)
    after_commit(db, partial(ledger.note, [str(subject.id)]))
    after_commit(db, leftovers.remove_all)
    lock(db, subject)
    sessions = db.scalars(select(Session).where(Session.subject == subject)).all()
    moves = select(AuditEvent.target_id).where(AuditEvent.former_subject_id.is_not(None))
    moved = set(db.scalars(moves))
    for session in sessions:
        if session.id in moved:
            withdrawals.note(db, session, "erased_session")
    erase_sessions(db, sessions, subject=subject)
    _remove_account(db, subject)
    _drop_unfinished_uploads(db, subject)
    audit.record(db, by, "erased", subject)
    db.execute(delete(Subject).where(Subject.id == subject.id))
    after_commit(db, _truncate_log)


def erase_sessions(db: Db, sessions: Sequence[Session], *, subject: Subject | None = None) -> None:
    flag_models(db, sessions, subject=subject)
    flag_detectors(db, sessions)
    for session in sessions:
        the_bin.destroy(db, session)


def is_or_was_staff() -> ColumnElement[bool]:
    authors = (Rating.rater_id, Comment.author_id, PassMark.set_by_id, SignOff.signed_by_id)
    return or_(Account.role != "trainee", *(Account.id.in_(select(each)) for each in authors))


def _remove_account(db: Db, subject: Subject) -> None:
    account = db.scalar(select(Account).where(Account.subject_id == subject.id))
    if account is None:
        return
    if db.scalar(select(Account.id).where(Account.id == account.id, is_or_was_staff())):
        raise ConflictError(
            f"This subject is linked to {account.email}, an account that is or was a staff "
            "member's, which other people's records depend on. Give it a staff role and unlink "
            "it first."
        )
    for upload in db.scalars(uploads.uploads_of(account)).all():
        uploads.drop(db, upload)
    db.flush()
    db.execute(delete(Account).where(Account.id == account.id))


def _drop_unfinished_uploads(db: Db, subject: Subject) -> None:
    """These belong to no session yet, so only their names can tell whose they are."""
    theirs = Directory([SubjectName.model_validate(subject)])
    for upload in db.scalars(select(Upload)).all():
        if theirs.match(upload.name).subject:
            uploads.drop(db, upload)


def _truncate_log() -> None:
    """SQLite's write-ahead log still holds the rows as they were."""
    if engine().dialect.name == "sqlite":
        with engine().connect() as connection:
            if connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
                log.warning("The database was too busy to clear its log after an erasure.")
