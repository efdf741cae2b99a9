"""A worker's hold on a job. Each change is one conditional UPDATE, so only one party wins."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from uuid import UUID

from sqlalchemy import select, update

from app.core.columns import Record, now
from app.core.database import Db, answers, hold, transaction
from app.core.jobs.models import Job, JobKind
from app.core.jobs.needs import JobChange, tell_record
from app.core.jobs.service import announce_after_commit, one_lease_from_now

MAX_INTERRUPTIONS = 3
_GAVE_UP = (
    f"The work was cut short {MAX_INTERRUPTIONS} times, because a worker stopped, or ran out of "
    "memory or disk space. Check the worker, then try again."
)

RowKey = tuple[type[Record], UUID]


class LeaseLostError(Exception):
    """The job was cancelled, asked for afresh, or given to another worker."""


@dataclass(frozen=True)
class Lease:
    job_id: UUID
    attempt: int
    kind: JobKind
    target_id: UUID
    variant: str

    @classmethod
    def of(cls, job: Job) -> "Lease":
        return cls(job.id, job.attempt, job.kind, job.target_id, job.variant)

    @contextmanager
    def writing(self, *, holding: RowKey | None = None, **changes: object) -> Iterator[Db]:
        """A transaction that opens only while this attempt has the job, and renews its lease.

        `holding` is the record that it will change. Requests lock that before its jobs, and so
        must this, or the two could deadlock.
        """
        # What is about to be saved may have taken an hour, so it waits out a database's restart.
        while not answers():
            time.sleep(0.5)
        with transaction() as db:
            if holding:
                hold(db, *holding)
            self._change(db, deadline=one_lease_from_now(), **changes)
            yield db

    @contextmanager
    def finishing(self, *, holding: RowKey | None = None) -> Iterator[Db]:
        """The transaction that saves the result. It ends the job, so it happens once at most."""
        with self.writing(holding=holding, state="done", progress=1) as db:
            yield db

    def renew(self, **changes: object) -> None:
        with transaction() as db:
            self._change(db, deadline=one_lease_from_now(), **changes)

    def fail(self, cause: str) -> None:
        with transaction() as db:
            self._tell_of_failure(db)
            self._change(db, state="failed", error=cause.replace("\0", ""))

    def was_finished(self) -> bool:
        with transaction() as db:
            done = select(Job.id).filter_by(id=self.job_id, attempt=self.attempt, state="done")
            return db.scalar(done) is not None

    def give_back(self, db: Db, *, interrupted: bool) -> None:
        """Queue the job again, unless it has been interrupted too often."""
        job = self._change(
            db,
            state="queued",
            progress=0,
            deadline=one_lease_from_now(),
            interruptions=Job.interruptions + int(interrupted),
        )
        if job.interruptions >= MAX_INTERRUPTIONS:
            job.state, job.error = "failed", _GAVE_UP
            self._tell_of_failure(db)
        else:
            announce_after_commit(db, job)

    def _tell_of_failure(self, db: Db) -> None:
        tell_record(db, JobChange(self.kind, self.target_id, self.variant, "failed"))

    def _change(self, db: Db, **changes: object) -> Job:
        held = (Job.id == self.job_id, Job.attempt == self.attempt, Job.state == "running")
        job: Job | None = db.scalar(update(Job).where(*held).values(**changes).returning(Job))
        if job is None:
            raise LeaseLostError
        return job


def claim(job_id: UUID) -> Lease | None:
    """Take a queued job. A message that arrives twice, or late, gets nothing."""
    taking = (
        update(Job)
        .where(Job.id == job_id, Job.state == "queued")
        .values(
            state="running",
            attempt=Job.attempt + 1,
            deadline=one_lease_from_now(),
            updated_at=now(),
        )
    )
    with transaction() as db:
        job = db.scalar(taking.returning(Job))
        return job and Lease.of(job)
