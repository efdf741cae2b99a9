from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from pathlib import Path
from uuid import UUID

from pydantic import ByteSize
from sqlalchemy import Select, delete, func, select

from app.core.columns import Actor, now
from app.core.database import Db, after_commit
from app.core.errors import ConflictError, TooLargeError, TooManyError
from app.core.files import disk, store
from app.core.files.models import StoredFile
from app.core.queries import add, find
from app.core.settings import settings
from app.core.uploads.models import Upload
from surehand.errors import InputError

KEPT_FOR = timedelta(days=7)
_MOST_AT_ONCE = 1000


@dataclass(frozen=True)
class ReceivedFile:
    """A whole file, ready to become the recording or video with this id."""

    id: UUID
    name: str
    path: Path

    def __str__(self) -> str:
        return f"{self.name} of {self.path.stat().st_size} bytes"


def uploads_of(caller: Actor) -> Select[Upload]:
    return select(Upload).where(Upload.account_id == caller.id)


def check_size(name: str, size: int, limit: ByteSize) -> None:
    if size == 0:
        raise InputError(f"{name} is empty. Save it again, then upload it.")
    if size > limit:
        raise TooLargeError(f"{name} is over the limit of {limit.human_readable(decimal=True)}.")


def begin(db: Db, *, name: str, size: int, by: Actor) -> Upload:
    check_size(name, size, max(settings().max_video_size, settings().max_recording_size))
    disk.check_room(name, size)
    if db.scalars(select(func.count()).where(Upload.account_id == by.id)).one() >= _MOST_AT_ONCE:
        raise TooManyError(f"You have {_MOST_AT_ONCE} unfinished uploads. Finish some first.")
    return add(db, Upload(account_id=by.id, name=name, size=size))


def take(db: Db, upload_id: UUID, *, by: Actor) -> ReceivedFile:
    """Hand over a finished upload. It is gone only once the transaction has committed."""
    upload = find(db, uploads_of(by), upload_id)
    if upload.received < upload.size:
        raise ConflictError(
            f"Only {upload.received} of the {upload.size} bytes of {upload.name} have arrived."
        )
    store.seal(upload.path)
    if not drop(db, upload):
        raise ConflictError(f"Another request has just taken {upload.name}. Try again.")
    return ReceivedFile(upload.id, upload.name, upload.path)


def drop(db: Db, upload: Upload) -> bool:
    """False if another request was first."""
    after_commit(db, partial(upload.path.unlink, missing_ok=True))
    return bool(db.scalar(delete(Upload).where(Upload.id == upload.id).returning(Upload.id)))


def drop_abandoned(db: Db) -> None:
    for upload in db.scalars(select(Upload).where(Upload.created_at < now() - KEPT_FOR)).all():
        drop(db, upload)


def drop_leftovers(db: Db) -> None:
    """A server that is killed just after a commit leaves the file of an upload that has ended."""
    files = {path.name: path for path in settings().folder("uploads").glob("[0-9a-f]" * 32)}
    for name in files.keys() - {each.hex for each in db.scalars(select(Upload.id))}:
        attached = db.scalar(select(StoredFile.id).filter_by(owner_id=UUID(name)).limit(1))
        with suppress(FileNotFoundError):
            # Any other may be known to another database, and is kept for as long as promised.
            if attached or files[name].stat().st_mtime < (now() - KEPT_FOR).timestamp():
                files[name].unlink()
