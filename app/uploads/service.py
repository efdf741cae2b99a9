import shutil
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from pathlib import Path
from uuid import UUID

from pydantic import ByteSize
from sqlalchemy import Select, func, select

from app.accounts.models import Account
from app.columns import now
from app.database import Db, after_commit
from app.queries import add, find
from app.refusals import ConflictError, TooLargeError, TooManyError
from app.settings import settings
from app.uploads.models import Upload
from surehand.errors import InputError

KEPT_FOR = timedelta(days=7)
_MOST_AT_ONCE = 1000


@dataclass(frozen=True)
class Arrival:
    """A whole file, ready to become the recording or video with this id."""

    id: UUID
    name: str
    path: Path

    def __str__(self) -> str:
        return f"{self.name} of {self.path.stat().st_size} bytes"


def uploads_of(caller: Account) -> Select[Upload]:
    return select(Upload).where(Upload.account_id == caller.id)


def check_size(name: str, size: int, limit: ByteSize) -> None:
    if size == 0:
        raise InputError(f"{name} is empty. Save it again, then upload it.")
    if size > limit:
        raise TooLargeError(f"{name} is over the limit of {limit.human_readable(decimal=True)}.")


def begin(db: Db, *, name: str, size: int, by: Account) -> Upload:
    check_size(name, size, max(settings().max_video_size, settings().max_recording_size))
    if size > shutil.disk_usage(settings().folder("uploads")).free:
        raise TooLargeError(f"The server's disk has no room for {name}. Free some space.")
    if db.scalars(select(func.count()).where(Upload.account_id == by.id)).one() >= _MOST_AT_ONCE:
        raise TooManyError(f"You have {_MOST_AT_ONCE} unfinished uploads. Finish some first.")
    upload = add(db, Upload(account_id=by.id, name=name, size=size))
    upload.path.touch()
    return upload


def take(db: Db, upload_id: UUID, *, by: Account) -> Arrival:
    """Hand over a finished upload. It is gone only once the transaction has committed."""
    upload = find(db, uploads_of(by), upload_id)
    if upload.received < upload.size:
        raise ConflictError(
            f"Only {upload.received} of the {upload.size} bytes of {upload.name} have arrived."
        )
    drop(db, upload)
    return Arrival(upload.id, upload.name, upload.path)


def drop(db: Db, upload: Upload) -> None:
    db.delete(upload)
    after_commit(db, partial(upload.path.unlink, missing_ok=True))


def drop_abandoned(db: Db) -> None:
    for upload in db.scalars(select(Upload).where(Upload.created_at < now() - KEPT_FOR)).all():
        drop(db, upload)
