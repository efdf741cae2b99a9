"""Recover jobs whose worker died, or whose message the broker lost."""

from contextlib import suppress
from typing import get_args

from sqlalchemy import select

from app.columns import now
from app.database import Db
from app.jobs.leases import Lease, LeaseLostError
from app.jobs.models import Job, Queue
from app.jobs.service import announce_after_commit, one_lease_from_now

# Only the head of a queue is sent again, so a long backlog does not flood the broker.
_HEAD = 50


def requeue_abandoned(db: Db) -> None:
    for job in db.scalars(select(Job).where(Job.state == "running", Job.deadline < now())).all():
        with suppress(LeaseLostError):
            Lease.of(job).give_back(db, interrupted=True)


def resend_unclaimed(db: Db, *, overdue_only: bool = True) -> None:
    for queue in get_args(Queue):
        waiting = select(Job).where(Job.state == "queued", Job.queue == queue)
        for job in db.scalars(waiting.order_by(Job.queued_at).limit(_HEAD)).all():
            if job.deadline < now() or not overdue_only:
                job.deadline = one_lease_from_now()
                announce_after_commit(db, job)
