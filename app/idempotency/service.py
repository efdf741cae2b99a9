from collections.abc import Callable
from datetime import timedelta
from uuid import UUID, uuid5

from sqlalchemy import delete, select

from app.columns import now
from app.database import Db
from app.idempotency.models import Creation
from app.queries import Row, add, find
from surehand.errors import InputError

_KEPT_FOR = timedelta(days=7)


def create_once(db: Db, key: UUID, table: type[Row], request: str, make: Callable[[], Row]) -> Row:
    """Of two requests that race, one breaks the primary key and is rolled back whole."""
    earlier = db.get(Creation, key)
    if earlier is None:
        row = make()
        add(db, Creation(id=key, request_hash=uuid5(key, request), created_id=row.id))
        return row
    if earlier.request_hash != uuid5(key, request):
        raise InputError("This Idempotency-Key was used for a different request. Use a new one.")
    return find(db, select(table), earlier.created_id)


def forget_old(db: Db) -> None:
    db.execute(delete(Creation).where(Creation.created_at < now() - _KEPT_FOR))
