"""A worker's signs of life, for the status page and its health check."""

import socket
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from uuid import UUID, uuid4

from sqlalchemy import delete, select
from sqlalchemy.exc import SQLAlchemyError

from app.admin.status.models import Worker
from app.admin.storage import revisions
from app.core.columns import now
from app.core.database import connect, transaction
from app.core.jobs.broker import check_broker
from app.core.jobs.models import Queue
from app.core.queries import upsert
from surehand import __version__
from surehand.errors import InputError

SILENT_AFTER = timedelta(seconds=30)
FORGOTTEN_AFTER = timedelta(days=1)
_BEAT_SECONDS = 3


class Heartbeat:
    def __init__(self, queue: Queue, *, slots: int) -> None:
        self._id = uuid4()
        self._facts = {"host": socket.gethostname(), "queue": queue, "slots": slots}
        self._job_ids: list[UUID] = []
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._beat, name="heartbeat", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """A worker that was stopped leaves the page. One that died stays on it, as silent."""
        self._stopped.set()
        self._thread.join(2)

    @contextmanager
    def during(self, job_id: UUID) -> Iterator[None]:
        self._job_ids.append(job_id)
        try:
            yield
        finally:
            self._job_ids.remove(job_id)

    def _beat(self) -> None:
        while not self._stopped.is_set():
            news = {"job_ids": list(self._job_ids), "seen_at": now()}
            row = self._facts | news | {"id": self._id, "version": __version__}
            # Whoever needs the database for real work reports an outage.
            with suppress(SQLAlchemyError, InputError), transaction() as db:
                saving = upsert(db, Worker).values(row)
                db.execute(saving.on_conflict_do_update(index_elements=["id"], set_=news))
            self._stopped.wait(_BEAT_SECONDS)
        gone = (Worker.id == self._id) | (Worker.seen_at < now() - FORGOTTEN_AFTER)
        with suppress(SQLAlchemyError, InputError), transaction() as db:
            db.execute(delete(Worker).where(gone))


def check_workers(queues: Iterable[str]) -> None:
    """Fail unless each queue has a live worker on this machine, and the broker answers."""
    revisions.require_current()
    check_broker()
    workers = Worker.__table__.c
    here = (workers.host == socket.gethostname(), workers.seen_at > now() - SILENT_AFTER)
    with connect() as connection:
        served = set(connection.scalars(select(workers.queue).where(*here)))
    if idle := [queue for queue in queues if queue not in served]:
        raise InputError(
            f"No {' or '.join(idle)} worker runs on this machine. Start `surehand worker`."
        )
