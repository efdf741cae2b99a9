"""Asking for work, and calling it off."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import partial
from uuid import UUID

from sqlalchemy import Select, delete, select, update

from app.core.columns import now
from app.core.database import Db, after_commit
from app.core.errors import ConflictError
from app.core.jobs import broker
from app.core.jobs.models import LIVE, TRAINING_KINDS, Job, JobKind, Queue
from app.core.jobs.needs import JobChange, tell_record
from app.core.queries import upsert
from app.core.settings import settings


def one_lease_from_now() -> datetime:
    return now() + timedelta(seconds=settings().lease_seconds)


def enqueue(
    db: Db, kind: JobKind, target_id: UUID, *, session_id: UUID | None = None, variant: str = ""
) -> Job:
    """Queue work. A run of it that is under way loses the right to save its stale result."""
    fresh = {
        "queue": "training" if kind in TRAINING_KINDS else "analysis",
        "state": "queued",
        "interruptions": 0,
        "progress": 0,
        "error": None,
        "queued_at": now(),
        "updated_at": now(),
        "deadline": one_lease_from_now(),
    }
    key = {"target_id": target_id, "kind": kind, "variant": variant}
    db.flush()
    queuing = (
        upsert(db, Job)
        .values(**key, **fresh, session_id=session_id)
        .on_conflict_do_update(index_elements=list(key), set_=fresh)
    )
    job: Job = db.scalars(queuing.returning(Job).execution_options(populate_existing=True)).one()
    announce_after_commit(db, job)
    return job


def ensure(
    db: Db, kind: JobKind, target_id: UUID, *, session_id: UUID | None = None, variant: str = ""
) -> Job:
    """Queue work, unless it is queued or under way. The caller holds the job's record."""
    job = latest(db, kind, target_id, variant=variant)
    if job and job.state in LIVE:
        return job
    return enqueue(db, kind, target_id, session_id=session_id, variant=variant)


def latest(db: Db, kind: JobKind, target_id: UUID, *, variant: str = "") -> Job | None:
    """To show how the work is going, or how it went."""
    its = select(Job).filter_by(kind=kind, target_id=target_id, variant=variant)
    return db.scalar(its.execution_options(populate_existing=True))


def is_running(db: Db, target_id: UUID) -> bool:
    """Whether a process may have this record's files open."""
    return db.scalar(select(Job.id).filter_by(target_id=target_id, state="running")) is not None


def restart_if_running(db: Db, target_id: UUID) -> None:
    """For work that may have read something that it must now do without."""
    for job in db.scalars(select(Job).filter_by(target_id=target_id, state="running")).all():
        enqueue(db, job.kind, target_id, session_id=job.session_id, variant=job.variant)


def announce_after_commit(db: Db, job: Job) -> None:
    if "announce" not in db.info:
        db.info["announce"] = {}
        after_commit(db, partial(broker.announce, db.info["announce"]))
    waiting: dict[UUID, Queue] = db.info["announce"]
    waiting[job.id] = job.queue


def retry(db: Db, job: Job) -> Job:
    if job.state not in ("failed", "cancelled"):
        raise ConflictError("Only a job that failed or was cancelled can be tried again.")
    tell_record(db, JobChange(job.kind, job.target_id, job.variant, "queued"))
    return enqueue(db, job.kind, job.target_id, session_id=job.session_id, variant=job.variant)


def cancel(db: Db, job: Job) -> Job:
    """The worker ends the job's processes when it next tries to renew the lease."""
    tell_record(db, JobChange(job.kind, job.target_id, job.variant, "cancelled"))
    stopping = update(Job).where(Job.id == job.id, Job.state.in_(LIVE)).values(state="cancelled")
    if db.scalar(stopping.returning(Job.id)) is None:
        raise ConflictError("This job has already ended.")
    return job


def abort(db: Db, target_id: UUID, cause: str) -> None:
    """Fail a record's jobs at its own word. The cause also replaces any earlier one."""
    unfinished = Job.state.in_(LIVE) | Job.error.is_not(None)
    its = update(Job).where(Job.target_id == target_id, unfinished)
    db.execute(its.values(state="failed", error=cause))


def forget(
    db: Db, targets: UUID | Select[UUID], *kinds: JobKind, sparing: Iterable[UUID | None] = ()
) -> None:
    """Drop records' jobs, of these kinds or of all, but for the variants that are spared.

    One that is running can save nothing.
    """
    dropping = delete(Job).where(
        Job.target_id.in_([targets] if isinstance(targets, UUID) else targets),
        Job.variant.not_in([str(each) for each in sparing]),
    )
    db.execute(dropping.where(Job.kind.in_(kinds)) if kinds else dropping)
