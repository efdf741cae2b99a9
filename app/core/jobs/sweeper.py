"""Recover jobs whose worker died, or whose message the broker lost."""

from contextlib import suppress
from typing import get_args

from sqlalchemy import select

from app.core.columns import now
from app.core.database import Db
from app.core.jobs.leases import Lease, LeaseLostError
from app.core.jobs.models import COPY_KINDS, Job, Queue
from app.core.jobs.service import announce_after_commit, one_lease_from_now

# Only the head of a queue is sent again, so a long backlog does not flood the broker.
_HEAD = 50


def requeue_abandoned(db: Db) -> None:
    abandoned = select(Job).where(Job.state == "running", Job.deadline < now())
    # A row that is locked is being saved or renewed, so its worker is alive.
    for job in db.scalars(abandoned.with_for_update(skip_locked=True)).all():
        with suppress(LeaseLostError):
            Lease.of(job).give_back(db, interrupted=True)


def resend_unclaimed(db: Db, *, overdue_only: bool = True) -> None:
    for queue in get_args(Queue):
        waiting = select(Job.id).where(Job.state == "queued", Job.queue == queue)
        # Copies come last, or they could fill the head while giving way to a job behind it.
        in_turn = waiting.order_by(Job.kind.in_(COPY_KINDS), Job.queued_at)
        head = select(Job).where(Job.id.in_(in_turn.limit(_HEAD)))
        lost = head.where(Job.deadline < now()) if overdue_only else head
        # Waiting for one row while holding others could deadlock with a request.
        for job in db.scalars(lost.order_by(Job.queued_at).with_for_update(skip_locked=True)).all():
            job.deadline = one_lease_from_now()
            announce_after_commit(db, job)
