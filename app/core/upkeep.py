"""Chores that the server does between requests. Of several servers, one does each at a time."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from itertools import count

from app.admin.bin import service as the_bin
from app.admin.storage import leftovers
from app.core import database
from app.core.database import Db
from app.core.files import pending, store
from app.core.files.disk import DiskFullError
from app.core.idempotency import service as idempotency
from app.core.jobs import broker, scratch, sweeper
from app.core.uploads import service as uploads
from app.glove import needs as recordings
from app.people import rate_limits
from app.training.refinements import service as refinements
from app.video import upgrades
from app.video.cameras import switching
from app.video.copies import service

log = logging.getLogger(__name__)

Chore = Callable[[Db], None]


def _on_files(work: Callable[[], None]) -> Chore:
    """It keeps the work's name, by which turns are taken and failures logged."""
    return wraps(work)(lambda _db: work())


_SECONDS_BETWEEN: dict[Chore, int] = {
    sweeper.requeue_abandoned: 1,
    sweeper.resend_unclaimed: 1,
    scratch.clear_scratch: 1,
    switching.finish_switches: 1,
    service.queue_next: 1,
    refinements.clear_idle_work: 1,
    pending.sweep: 1,
    uploads.drop_leftovers: 10,
    recordings.read_outdated: 5,
    upgrades.track_outdated: 10,
    uploads.drop_abandoned: 600,
    the_bin.empty_overdue: 600,
    idempotency.forget_old: 600,
    rate_limits.forget_old: 600,
    _on_files(store.drop_stale_drafts): 600,
    _on_files(broker.drop_delivered): 600,
    _on_files(leftovers.remove_overdue): 600,
}


@contextmanager
def keeping_up() -> Iterator[None]:
    # Only once, or a worker with the other setting would make the same copies for ever.
    _do(service.withdraw_sound)
    stop = threading.Event()
    threading.Thread(target=_work, args=(stop,), name="upkeep", daemon=True).start()
    try:
        yield
    finally:
        stop.set()


def _work(stop: threading.Event) -> None:
    for second in count():
        if stop.wait(1):
            return
        if not database.answers():
            log.warning("The database does not answer, so chores wait.")
            while not (stop.wait(1) or database.answers()):
                pass
            # Leases ran out through no fault of their workers, which get a moment to renew them.
            stop.wait(2)
        for chore, seconds in _SECONDS_BETWEEN.items():
            if second % seconds == 0:
                _do(chore)


def _do(chore: Chore) -> None:
    name = f"{chore.__module__}.{chore.__name__}"
    try:
        with database.transaction() as db:
            if database.take_turn(db, name):
                chore(db)
    except DiskFullError:
        log.warning("The disk is too full for %s.", name)
    except Exception:
        log.exception("%s failed, and will be tried again.", name)
