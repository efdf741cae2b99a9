"""How the installation is doing, and what needs someone's attention."""

import shutil
from collections.abc import Iterator
from datetime import timedelta
from typing import get_args

from pydantic import ByteSize
from sqlalchemy import func, select, text

from app.admin.status.heartbeat import FORGOTTEN_AFTER, SILENT_AFTER
from app.admin.status.models import Worker
from app.admin.status.schemas import (
    BrokerStatus,
    DatabaseStatus,
    DiskStatus,
    QueueStatus,
    Status,
    WorkerStatus,
)
from app.admin.storage import archive
from app.core.columns import now
from app.core.database import Db
from app.core.files.models import StoredFile
from app.core.jobs.broker import check_broker
from app.core.jobs.models import Job, Queue
from app.core.jobs.schemas import JobOutput
from app.core.settings import settings
from surehand import __version__
from surehand.errors import InputError

_BACKUP_DUE = timedelta(days=7)
_LEAST_FREE_SHARE = 0.05
_MEANWHILE: dict[Queue, str] = {
    "analysis": "Uploads are kept, but nothing is measured until one starts.",
    "training": "No model or detector is trained until one starts.",
}


def read(db: Db) -> Status:
    workers, last = _workers(db), archive.last_backup()
    status = Status(
        version=__version__,
        checked_at=now(),
        warnings=[],
        workers=workers,
        queues=[_queue(db, name, workers) for name in get_args(Queue)],
        disk=_disk(db),
        database=_database(db),
        broker=_broker(),
        last_backup_at=last.manifest.started_at if last else None,
    )
    status.warnings = list(warnings_of(status))
    return status


def warnings_of(status: Status) -> Iterator[str]:
    for queue in status.queues:
        if not queue.workers:
            yield f"The {queue.name} queue has no worker. {_MEANWHILE[queue.name]}"
    if not status.broker.reachable:
        yield "The broker does not answer. New jobs wait until it is back."
    disk = status.disk
    if disk.free_bytes < max(_LEAST_FREE_SHARE * disk.total_bytes, settings().max_video_size):
        left = ByteSize(disk.free_bytes).human_readable(decimal=True, separator=" ")
        yield f"The disk is nearly full, with {left} left. Free some space, or uploads will stop."
    for host in sorted({w.host for w in status.workers if w.alive and w.version != status.version}):
        yield f"A worker on {host} runs another version of Surehand. Upgrade it and restart it."
    overdue = not status.last_backup_at or status.checked_at - status.last_backup_at > _BACKUP_DUE
    if overdue and disk.stored_bytes and not settings().demo:
        yield f"This lab has not been backed up in the last {_BACKUP_DUE.days} days."


def _workers(db: Db) -> list[WorkerStatus]:
    recent = select(Worker).where(Worker.seen_at > now() - FORGOTTEN_AFTER)
    running = {job.id: job for job in db.scalars(select(Job).where(Job.state == "running"))}
    listed = []
    for worker in db.scalars(recent.order_by(Worker.queue, Worker.host, Worker.created_at)):
        alive = worker.seen_at > now() - SILENT_AFTER
        jobs = [running[each] for each in worker.job_ids if alive and each in running]
        listed.append(
            WorkerStatus(
                id=worker.id,
                host=worker.host,
                queue=worker.queue,
                slots=worker.slots,
                version=worker.version,
                seen_at=worker.seen_at,
                alive=alive,
                jobs=[JobOutput.model_validate(job) for job in jobs],
            )
        )
    return listed


def _queue(db: Db, name: Queue, workers: list[WorkerStatus]) -> QueueStatus:
    def count(state: str) -> int:
        return db.scalars(select(func.count(Job.id)).filter_by(state=state, queue=name)).one()

    oldest = db.scalar(select(func.min(Job.queued_at)).filter_by(state="queued", queue=name))
    return QueueStatus(
        name=name,
        workers=sum(worker.alive and worker.queue == name for worker in workers),
        waiting=count("queued"),
        running=count("running"),
        failed=count("failed"),
        oldest_wait_s=max(0, (now() - oldest).total_seconds()) if oldest else None,
    )


def _disk(db: Db) -> DiskStatus:
    usage = shutil.disk_usage(settings().data_dir)
    stored = db.scalar(select(func.sum(StoredFile.size))) or 0
    return DiskStatus(total_bytes=usage.total, free_bytes=usage.free, stored_bytes=int(stored))


def _database(db: Db) -> DatabaseStatus:
    dialect = db.get_bind().dialect
    on_sqlite = dialect.name == "sqlite"
    size = (
        "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()"
        if on_sqlite
        else "SELECT pg_database_size(current_database())"
    )
    return DatabaseStatus(
        kind="sqlite" if on_sqlite else "postgresql",
        version=".".join(map(str, dialect.server_version_info or ())),
        size_bytes=db.scalar(text(size)),
    )


def _broker() -> BrokerStatus:
    status = BrokerStatus(kind="redis" if settings().broker_url else "local", reachable=True)
    try:
        check_broker()
    except InputError:
        status.reachable = False
    return status
