"""Files go in whole, under an id and with a checksum."""

import hashlib
import os
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import lru_cache, partial
from pathlib import Path
from uuid import UUID, uuid4

from sqlalchemy import ColumnElement, delete

from app.core.database import Db, after_commit
from app.core.files import pending
from app.core.files.models import StoredFile, folder_of
from app.core.settings import settings

draft_folder: ContextVar[Path | None] = ContextVar("draft_folder", default=None)
"""A job's drafts go in its scratch folder, which is cleared as soon as the job ends."""


@contextmanager
def draft() -> Iterator[Path]:
    """Somewhere to write a file before it is kept, on the same disk as the store."""
    path = (draft_folder.get() or settings().folder("drafts")) / uuid4().hex
    try:
        yield path
    finally:
        path.unlink(missing_ok=True)


def seal(path: Path) -> str:
    """Flush a finished file to disk, and return its checksum.

    This is the slow part of `keep`. It is remembered, so it can be done before a transaction.
    """
    status = path.stat()
    return _seal(path, status.st_size, status.st_mtime_ns)


@lru_cache(maxsize=1000)
def _seal(path: Path, _size: int, _changed_at: int) -> str:
    with path.open("r+b") as file:
        os.fsync(file.fileno())
        return hashlib.file_digest(file, "sha256").hexdigest()


def keep(source: Path, *, owner_id: UUID) -> StoredFile:
    """Put a finished file in the store, and return the row that the caller must save.

    The store takes a hard link, so the source survives if that row is never committed.
    """
    checksum = seal(source)
    stored = StoredFile(id=uuid4(), owner_id=owner_id, size=source.stat().st_size, sha256=checksum)
    pending.note(stored)
    stored.path.parent.mkdir(exist_ok=True)
    stored.path.hardlink_to(source)
    # After a power cut, a committed row must not name a file that the disk has forgotten.
    for folder in stored.path.parents[:2]:
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
    return stored


def discard(db: Db, owner_id: UUID) -> None:
    """Remove all the files of an owner whose own row has been deleted."""
    after_commit(db, partial(shutil.rmtree, folder_of(owner_id), ignore_errors=True))
    _delete(db, StoredFile.owner_id == owner_id)


def discard_files(db: Db, file_ids: Iterable[UUID | None]) -> None:
    """Remove files that no row refers to any more."""
    db.flush()
    for file_id in filter(None, file_ids):
        _delete(db, StoredFile.id == file_id)


def _delete(db: Db, which: ColumnElement[bool]) -> None:
    for stored in db.scalars(delete(StoredFile).where(which).returning(StoredFile)).all():
        # Deleting is how a full disk is freed, so it must not need room.
        with suppress(OSError):
            pending.note(stored)
        after_commit(db, partial(stored.path.unlink, missing_ok=True))
        pending.settle_after_commit(db, stored)


def drop_stale_drafts() -> None:
    """A killed process leaves its draft behind. A live one writes more often than once a day."""
    for path in settings().folder("drafts").iterdir():
        with suppress(FileNotFoundError):
            if path.stat().st_mtime < time.time() - 86_400:
                path.unlink()
