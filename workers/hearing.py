"""Noticing that a worker no longer hears of jobs.

After Redis restarts under a busy worker, Celery can go on running and never consume again. The
sweeper announces waiting jobs once in every lease, so silence beside them means just that.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from sqlalchemy import select

from app.core.columns import now
from app.core.database import OUTAGES, transaction
from app.core.jobs.models import Job, Queue
from app.core.settings import settings

SILENT_LEASES = 2


class Hearing:
    def __init__(self, queue: Queue) -> None:
        self._queue, self._heard_at = queue, time.monotonic()
        self._in_hand: list[None] = []

    @contextmanager
    def message(self) -> Iterator[None]:
        self._in_hand.append(None)
        try:
            yield
        finally:
            self._heard_at = time.monotonic()
            self._in_hand.pop()

    def wait_until_lost(self) -> None:
        """Returns only while the worker is idle, so ending it then interrupts nothing."""
        silence_s = SILENT_LEASES * settings().lease_seconds
        while True:
            time.sleep(silence_s / 4)
            with suppress(*OUTAGES):
                if self._silent(silence_s) and self._job_waits(silence_s):
                    return

    def _silent(self, seconds: float) -> bool:
        return not self._in_hand and time.monotonic() - self._heard_at > seconds

    def _job_waits(self, seconds: float) -> bool:
        waiting = select(Job.id).where(Job.state == "queued", Job.queue == self._queue)
        overdue = waiting.where(Job.queued_at < now() - timedelta(seconds=seconds))
        with transaction() as db:
            return db.scalar(overdue.limit(1)) is not None
