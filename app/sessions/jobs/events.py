"""Changes to jobs, as they happen. The table is polled, so any server sees any worker's news."""

import math
import time
from collections.abc import AsyncIterator
from datetime import timedelta
from uuid import UUID

import anyio
from sqlalchemy import or_, select

from app.core.columns import now
from app.core.database import transaction
from app.core.errors import NotSignedInError
from app.core.jobs.models import Job
from app.core.jobs.schemas import JobOutput
from app.people.callers import Proof
from app.sessions.jobs.access import visible_jobs

_POLL_SECONDS = 0.3
# The caller is checked before anything is sent. This is only how soon a quiet stream is closed.
_QUIET_SECONDS = 3
# Long enough to cover a slow commit, a reconnection, or a worker whose clock is a little behind.
_RECENT = timedelta(seconds=30)


class _Board:
    """Running and recent jobs, read once for all streams. An unchanged job stays one object."""

    def __init__(self) -> None:
        self._jobs: dict[UUID, JobOutput] = {}
        self._read_at = -math.inf
        self._reading = anyio.Lock()

    async def jobs(self) -> dict[UUID, JobOutput]:
        async with self._reading:
            if time.monotonic() - self._read_at > _POLL_SECONDS / 2:
                self._jobs = await anyio.to_thread.run_sync(self._read)
                self._read_at = time.monotonic()
            return self._jobs

    def _read(self) -> dict[UUID, JobOutput]:
        recent = select(Job).where(or_(Job.state == "running", Job.updated_at > now() - _RECENT))
        with transaction() as db:
            jobs = map(JobOutput.model_validate, db.scalars(recent.order_by(Job.updated_at)))
            return {job.id: old if (old := self._jobs.get(job.id)) == job else job for job in jobs}


_board = _Board()


async def watch(proof: Proof, *, session_id: UUID | None = None) -> AsyncIterator[JobOutput]:
    """Yield running and recent jobs, then each change, until the caller's sign-in ends."""
    seen: dict[UUID, JobOutput] = {}
    others: set[UUID] = set()
    checked_at = time.monotonic()
    while True:
        jobs = await _board.jobs()
        others &= jobs.keys()
        news = [
            key
            for key, job in jobs.items()
            if seen.get(key) is not job
            and key not in others
            and session_id in {None, job.session_id}
        ]
        if news or time.monotonic() - checked_at > _QUIET_SECONDS:
            try:
                visible = await anyio.to_thread.run_sync(_visible, proof, news)
            except NotSignedInError:
                return
            checked_at = time.monotonic()
            others |= set(news) - visible
            for key in filter(visible.__contains__, news):
                yield jobs[key]
        seen = jobs
        await anyio.sleep(_POLL_SECONDS)


def _visible(proof: Proof, job_ids: list[UUID]) -> set[UUID]:
    with transaction() as db:
        scope = visible_jobs(proof.account(db)).with_only_columns(Job.id)
        return set(db.scalars(scope.where(Job.id.in_(job_ids)))) if job_ids else set()
