"""Finished uploads that wait in the store, under their own id, for a job to read them."""

from pathlib import Path
from uuid import UUID

from pydantic import ByteSize
from sqlalchemy import select

from app.core.columns import Actor
from app.core.database import Db
from app.core.files import store
from app.core.files.models import StoredFile
from app.core.queries import add
from app.core.uploads import service


def hold(db: Db, upload_id: UUID, *, by: Actor, limit: ByteSize | None = None) -> None:
    """`store.discard`, with the same id, lets it go."""
    arrival = service.take(db, upload_id, by=by)
    if limit:
        service.check_size(arrival.name, arrival.path.stat().st_size, limit)
    add(db, store.keep(arrival.path, owner_id=upload_id))


def held(db: Db, upload_id: UUID) -> Path:
    return db.scalars(select(StoredFile).where(StoredFile.owner_id == upload_id)).one().path
