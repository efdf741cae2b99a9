"""Files go in whole, under an id and with a checksum."""

import hashlib
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from uuid import UUID, uuid4

from sqlalchemy import delete

from app.database import Db, after_commit
from app.files.models import StoredFile, folder_of
from app.settings import settings


@contextmanager
def draft() -> Iterator[Path]:
    """Somewhere to write a file before it is kept, on the same disk as the store."""
    path = settings().folder("drafts") / uuid4().hex
    try:
        yield path
    finally:
        path.unlink(missing_ok=True)


def keep(source: Path, *, owner_id: UUID) -> StoredFile:
    """Put a finished file in the store, and return the row that the caller must save.

    The store takes a hard link, so the source survives if that row is never committed.
    """
    with source.open("r+b") as file:
        checksum = hashlib.file_digest(file, "sha256").hexdigest()
        os.fsync(file.fileno())
    stored = StoredFile(id=uuid4(), owner_id=owner_id, size=source.stat().st_size, sha256=checksum)
    stored.path.parent.mkdir(exist_ok=True)
    stored.path.hardlink_to(source)
    return stored


def discard(db: Db, owner_id: UUID) -> None:
    """Remove all the files of an owner whose own row has been deleted."""
    db.execute(delete(StoredFile).where(StoredFile.owner_id == owner_id))
    after_commit(db, partial(shutil.rmtree, folder_of(owner_id), ignore_errors=True))


def drop_stale_drafts() -> None:
    """A killed process leaves its draft behind. A live one writes more often than once a day."""
    for path in settings().folder("drafts").iterdir():
        with suppress(FileNotFoundError):
            if path.stat().st_mtime < time.time() - 86_400:
                path.unlink()
