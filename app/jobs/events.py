"""Changes to jobs, as they happen. The table is polled, so any server sees any worker's news."""

from collections.abc import AsyncIterator
from datetime import timedelta
from uuid import UUID

import anyio
from sqlalchemy import or_

from app.accounts.callers import Proof
from app.columns import now
from app.database import transaction
from app.jobs.models import Job
from app.jobs.schemas import JobOutput
from app.jobs.service import visible_jobs
from app.refusals import NotSignedInError

_POLL_SECONDS = 0.3
# Long enough to cover a slow commit, a reconnection, or a worker whose clock is a little behind.
_RECENT = timedelta(seconds=30)


async def watch(proof: Proof, *, session_id: UUID | None = None) -> AsyncIterator[JobOutput]:
    """Yield running and recent jobs, then each change, until the caller's sign-in ends."""
    seen: dict[UUID, JobOutput] = {}
    while True:
        try:
            jobs = await anyio.to_thread.run_sync(_recent, proof, session_id)
        except NotSignedInError:
            return
        for job in jobs:
            if seen.get(job.id) != job:
                yield job
        seen = {job.id: job for job in jobs}
        await anyio.sleep(_POLL_SECONDS)


def _recent(proof: Proof, session_id: UUID | None) -> list[JobOutput]:
    with transaction() as db:
        query = visible_jobs(proof.account(db)).where(
            or_(Job.state == "running", Job.updated_at > now() - _RECENT)
        )
        if session_id:
            query = query.where(Job.session_id == session_id)
        return [JobOutput.model_validate(job) for job in db.scalars(query.order_by(Job.updated_at))]
