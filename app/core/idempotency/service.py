from collections.abc import Callable
from datetime import timedelta
from uuid import UUID, uuid5

from sqlalchemy import delete, select

from app.core.columns import now
from app.core.database import Db
from app.core.idempotency.models import Creation
from app.core.queries import Row, find, upsert
from surehand.errors import InputError

_KEPT_FOR = timedelta(days=7)


def create_once(db: Db, key: UUID, table: type[Row], request: str, make: Callable[[], Row]) -> Row:
    """The key is claimed first, so a twin request waits for this one and gets its result."""
    request_hash = uuid5(key, request)
    claim = upsert(db, Creation).values(id=key, request_hash=request_hash).on_conflict_do_nothing()
    db.execute(claim)
    creation = db.get_one(Creation, key)
    if creation.request_hash != request_hash:
        raise InputError("This Idempotency-Key was used for a different request. Use a new one.")
    if creation.created_id:
        return find(db, select(table), creation.created_id)
    row = make()
    creation.created_id = row.id
    return row


def forget_old(db: Db) -> None:
    db.execute(delete(Creation).where(Creation.created_at < now() - _KEPT_FOR))
