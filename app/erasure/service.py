"""Erasure overrides immutability and skips the bin."""

import logging
import shutil
from functools import partial
from uuid import UUID

from sqlalchemy import delete, select
from sqlalchemy.orm import undefer

from app.accounts.models import Account
from app.audit import service as audit
from app.audit.models import AuditEvent
from app.bin import service as the_bin
from app.database import Db, after_commit, engine, lock, see_the_bin
from app.erasure import ledger, withdrawals
from app.jobs import service as jobs
from app.jobs.models import LIVE
from app.operations import leftovers
from app.pretraining.models import Pretraining
from app.refinements.models import Refinement
from app.refusals import ConflictError
from app.review.models import ReviewFrame
from app.sessions.models import Session
from app.skill.models import SkillModel
from app.subjects.models import Subject
from app.subjects.schemas import SubjectName
from app.uploads import service as uploads
from app.uploads.matching import Directory
from app.uploads.models import Upload

log = logging.getLogger(__name__)


def erase(db: Db, subject: Subject, *, by: Account | None) -> None:
    """`by` is None when a restore repeats an erasure."""
    see_the_bin(db)
    after_commit(db, partial(ledger.note, [str(subject.id)]))
    after_commit(db, leftovers.remove_all)
    lock(db, subject)
    sessions = db.scalars(select(Session).where(Session.subject == subject)).all()
    _flag_skill_models(db, subject)
    _flag_detectors(db, {video.id for session in sessions for video in session.videos})
    _flag_descendants(db)
    moves = select(AuditEvent.target_id).where(AuditEvent.former_subject_id.is_not(None))
    moved = set(db.scalars(moves))
    for session in sessions:
        if session.id in moved:
            withdrawals.note(db, session, "erased_session")
        the_bin.destroy(db, session)
    _remove_account(db, subject)
    _drop_unfinished_uploads(db, subject)
    audit.record(db, by, "erased", subject)
    db.execute(delete(Subject).where(Subject.id == subject.id))
    after_commit(db, _truncate_log)


def _flag_skill_models(db: Db, subject: Subject) -> None:
    for model in db.scalars(select(SkillModel).options(undefer(SkillModel.fitted))):
        if model.fitted and str(subject.id) in model.fitted.fold_of_subject:
            model.learnt_from_erased = True
        elif model.job.state == "running":
            # It may have loaded this person's sessions already, so it starts again without them.
            jobs.enqueue(db, "train_model", model.id)


def _flag_detectors(db: Db, video_ids: set[UUID]) -> None:
    frame_ids = set(db.scalars(select(ReviewFrame.id).where(ReviewFrame.video_id.in_(video_ids))))
    for refinement in db.scalars(select(Refinement)).all():
        sources = {*refinement.video_ids, *refinement.review_frame_ids}
        direct = not sources.isdisjoint(video_ids | frame_ids)
        for cycle in refinement.cycles:
            if cycle.detector and direct:
                cycle.detector.learnt_from_erased = True
            if direct and cycle.outcome:
                # Notes and errors may name a video or its subject.
                cycle.outcome = cycle.outcome.model_copy(update={"notes": []})
            if direct and (cycle.job.error or cycle.job.state in LIVE):
                cycle.job.state = "failed"
                cycle.job.error = "Someone in its videos was erased. Start a new refinement."
        if direct:
            after_commit(db, partial(shutil.rmtree, refinement.work_dir, ignore_errors=True))


def _flag_descendants(db: Db) -> None:
    """Oldest first, so that a detector passes the flag on to all that were trained from it."""
    cycles = [cycle for each in db.scalars(select(Refinement)).all() for cycle in each.cycles]
    steps = [
        *((cycle.refinement.base_detector, cycle.detector) for cycle in cycles),
        *((each.base_detector, each.detector) for each in db.scalars(select(Pretraining))),
    ]
    finished = [(parent, child) for parent, child in steps if parent and child]
    for parent, child in sorted(finished, key=lambda step: step[1].created_at):
        child.learnt_from_erased |= parent.learnt_from_erased


def _remove_account(db: Db, subject: Subject) -> None:
    account = db.scalar(select(Account).where(Account.subject_id == subject.id))
    if account is None:
        return
    if account.is_staff:
        raise ConflictError(
            f"This subject is linked to the {account.role} account {account.email}, which other "
            "people's ratings depend on. Unlink that account first."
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
