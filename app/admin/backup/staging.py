"""A backup made into a whole lab in a folder of its own, where a failure costs nothing."""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from sqlalchemy import delete, update

from app.admin.erasure.replay import replay
from app.admin.status.models import Worker
from app.admin.storage import archive, records, revisions
from app.admin.storage.archive import Backup, ListedFile
from app.core.columns import now
from app.core.database import engine, transaction
from app.core.jobs.broker import celery
from app.core.jobs.models import LIVE, Job
from app.core.settings import settings
from app.core.uploads.models import Upload
from surehand.errors import InputError
from surehand.progress import Progress

DATABASE = "database/surehand.db"


def copy(backup: Backup, folder: Path, *, progress: Progress) -> list[str]:
    """Verify and copy. Returns the files of which there is no good copy."""
    files, lost = backup.verified_files(), []
    for number, file in enumerate(files, start=1):
        # Sharing what the lab still has saves the room for a second copy of every video.
        if not (file.link(settings().data_dir, folder) or file.copy(backup.folder, folder)):
            lost.append(file.name)
        progress(number / len(files))
    database = ListedFile(archive.DATABASE, 0, backup.manifest.database_sha256)
    if not database.copy(backup.folder, (folder / DATABASE).parent):
        raise InputError(f"{backup.folder} changed while it was read. Try again.")
    return lost


def bring_up_to_date(folder: Path, erasures: set[str], *, since: datetime) -> Counter[str]:
    """Migrate, then erase. Returns the counts of `replay`."""
    with records.opened(folder / DATABASE) as connection:
        revisions.upgrade(connection)
    with _working_in(folder):
        with transaction() as db:
            counts = replay(db, erasures, since=since)
            # No backup holds the bytes of an unfinished upload, nor a worker's process.
            db.execute(delete(Upload))
            db.execute(delete(Worker))
            again = {"state": "queued", "progress": 0, "queued_at": now(), "deadline": now()}
            db.execute(update(Job).where(Job.state.in_(LIVE)).values(again))
        with engine().connect() as connection:
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
    return counts


@contextmanager
def _working_in(folder: Path) -> Iterator[None]:
    """Point the services at a one-computer lab. Only a command may: it holds for the process."""
    before = os.environ.copy()
    _switch(
        before | {"SUREHAND_DATA_DIR": str(folder)},
        without=("SUREHAND_DATABASE_URL", "SUREHAND_BROKER_URL"),
    )
    try:
        yield
    finally:
        _switch(before)


def _switch(environment: dict[str, str], *, without: tuple[str, ...] = ()) -> None:
    engine().dispose()
    os.environ.clear()
    os.environ.update({k: v for k, v in environment.items() if k.upper() not in without})
    for cached in (settings, engine, celery):
        cached.cache_clear()
