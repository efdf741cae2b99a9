"""Asking for work, and calling it off."""

from datetime import datetime, timedelta
from functools import partial
from uuid import UUID

from sqlalchemy import Select, delete, select, update

from app.core.columns import now
from app.core.database import Db, after_commit
from app.core.errors import ConflictError
from app.core.jobs import broker
from app.core.jobs.models import LIVE, TRAINING_KINDS, Job, JobKind, Queue
from app.core.queries import upsert
from app.core.settings import settings
from app.people.models import Account
from app.sessions.access import visible_session_ids


def visible_jobs(caller: Account) -> Select[Job]:
    if caller.is_staff:
        return select(Job)
    return select(Job).where(Job.session_id.in_(visible_session_ids(caller)))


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


def announce_after_commit(db: Db, job: Job) -> None:
    if "announce" not in db.info:
        db.info["announce"] = {}
        after_commit(db, partial(broker.announce, db.info["announce"]))
    waiting: dict[UUID, Queue] = db.info["announce"]
    waiting[job.id] = job.queue


def retry(db: Db, job: Job) -> Job:
    if job.state not in ("failed", "cancelled"):
        raise ConflictError("Only a job that failed or was cancelled can be tried again.")
    return enqueue(db, job.kind, job.target_id, session_id=job.session_id, variant=job.variant)


def cancel(db: Db, job: Job) -> Job:
    """The worker ends the job's processes when it next tries to renew the lease."""
    stopping = update(Job).where(Job.id == job.id, Job.state.in_(LIVE)).values(state="cancelled")
    if db.scalar(stopping.returning(Job.id)) is None:
        raise ConflictError("This job has already ended.")
    return job


def forget(db: Db, target_id: UUID) -> None:
    """Drop the jobs of a record that is being deleted. One that is running can save nothing."""
    db.execute(delete(Job).where(Job.target_id == target_id))
