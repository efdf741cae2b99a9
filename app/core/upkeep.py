"""Chores that the server does between requests. Of several servers, one does each at a time."""

import logging
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import wraps
from itertools import count

from app.core import database
from app.core.database import Db
from app.core.errors import DiskFullError

log = logging.getLogger(__name__)

Chore = Callable[[Db], None]


def on_files(work: Callable[[], None]) -> Chore:
    """It keeps the work's name, by which turns are taken and failures logged."""
    return wraps(work)(lambda _db: work())


@contextmanager
def keeping_up(at_start: Iterable[Chore], seconds_between: Mapping[Chore, int]) -> Iterator[None]:
    for chore in at_start:
        _do(chore)
    stop = threading.Event()
    threading.Thread(target=_work, args=(seconds_between, stop), name="upkeep", daemon=True).start()
    try:
        yield
    finally:
        stop.set()


def _work(seconds_between: Mapping[Chore, int], stop: threading.Event) -> None:
    for second in count():
        if stop.wait(1):
            return
        if not database.answers():
            log.warning("The database does not answer, so chores wait.")
            while not (stop.wait(1) or database.answers()):
                pass
            # Leases ran out through no fault of their workers, which get a moment to renew them.
            stop.wait(2)
        for chore, seconds in seconds_between.items():
            if second % seconds == 0:
                _do(chore)


def _do(chore: Chore) -> None:
    name = f"{chore.__module__}.{chore.__name__}"
    try:
        with database.transaction() as db:
            if database.try_advisory_lock(db, name):
                chore(db)
    except DiskFullError:
        log.warning("The disk is too full for %s.", name)
    except Exception:
        log.exception("%s failed, and will be tried again.", name)
