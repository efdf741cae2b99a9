"""Files whose row is about to be saved or deleted, by a process that may not live to see it.

Such a file has a note beside the store until its transaction has committed. Only files with a note
are ever swept, so an empty, wrong or older database costs no file that was confirmed.
"""

import logging
import time
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from uuid import UUID
from weakref import WeakSet

from sqlalchemy import Engine, delete, event, select

from app.core.database import Db, after_commit, engine
from app.core.errors import ConflictError
from app.core.files.models import Store, StoredFile
from app.core.queries import upsert
from app.core.settings import settings

log = logging.getLogger(__name__)

_GRACE_IN_LEASES = 2
_noted: WeakSet[StoredFile] = WeakSet()


class SweptError(ConflictError):
    """The writer was so slow that its file was taken for an orphan."""


def folder() -> Path:
    """Where this database's notes are. The server makes it, so a worker can tell its volume."""
    # The name is part of the data folder's format.
    return settings().folder("doubts") / _store_id(engine()).hex


@cache
def _store_id(database: Engine) -> UUID:
    with database.connect() as connection:
        return connection.scalars(select(Store.id)).one()


def note(stored: StoredFile) -> None:
    folder().mkdir(exist_ok=True)
    _note_of(stored).touch()
    _noted.add(stored)


def settle_after_commit(db: Db, stored: StoredFile) -> None:
    after_commit(db, partial(_note_of(stored).unlink, missing_ok=True))


def _note_of(stored: StoredFile) -> Path:
    return folder() / f"{stored.owner_id.hex}-{stored.id.hex}"


@event.listens_for(Db, "pending_to_persistent")
def _confirm(db: Db, row: object) -> None:
    """Once the row is inserted no sweep can take its file, so this is the moment to look."""
    if isinstance(row, StoredFile) and row in _noted:
        if not row.path.exists():
            raise SweptError("The server took too long to save the file. Try again.")
        settle_after_commit(db, row)


def sweep(db: Db) -> None:
    """Remove the files of rows that were never saved, or were deleted."""
    overdue = time.time() - _GRACE_IN_LEASES * settings().lease_seconds
    for path in sorted(folder().glob("*-*")):
        with suppress(FileNotFoundError):
            if path.stat().st_mtime < overdue:
                owner_id, file_id = map(UUID, path.name.split("-"))
                _remove_unless_saved(db, StoredFile(id=file_id, owner_id=owner_id))
                path.unlink()


def _remove_unless_saved(db: Db, stored: StoredFile) -> None:
    # Inserting the same id waits for a writer that is about to commit, and makes a later one wait
    # until the file is gone. So safety rests on no clock.
    rival = upsert(db, StoredFile).values(id=stored.id, owner_id=stored.owner_id, size=0, sha256="")
    if db.scalar(rival.on_conflict_do_nothing().returning(StoredFile.id)):
        db.execute(delete(StoredFile).where(StoredFile.id == stored.id))
        stored.path.unlink(missing_ok=True)
        with suppress(OSError):  # Its owner has other files.
            stored.path.parent.rmdir()
        log.info("Removed file %s, whose writer did not finish.", stored.id)
