"""Chores that the server does between requests. Each is safe on several servers at once."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

from app.bin import service as the_bin
from app.database import transaction
from app.detectors import cameras
from app.files import store
from app.idempotency import service as idempotency
from app.jobs import scratch, sweeper
from app.refinements import service as refinements
from app.uploads import service as uploads

log = logging.getLogger(__name__)

_EVERY_SECOND = (
    sweeper.requeue_abandoned,
    sweeper.resend_unclaimed,
    scratch.clear_scratch,
    cameras.finish_switches,
    refinements.clear_idle_work,
)
_SELDOM = (
    uploads.drop_abandoned,
    the_bin.empty_overdue,
    idempotency.forget_old,
    lambda _db: store.drop_stale_drafts(),
)


@contextmanager
def keeping_up() -> Iterator[None]:
    stop = threading.Event()

    def work() -> None:
        for second in count():
            if stop.wait(1):
                return
            for chore in (*_EVERY_SECOND, *(() if second % 600 else _SELDOM)):
                try:
                    with transaction() as db:
                        chore(db)
                except Exception:
                    log.exception("A chore failed, and will be tried again.")

    threading.Thread(target=work, name="upkeep", daemon=True).start()
    try:
        yield
    finally:
        stop.set()
