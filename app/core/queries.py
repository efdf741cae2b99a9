"""Small questions that every service asks of the database."""

from typing import TypeVar
from uuid import UUID

from sqlalchemy import ColumnElement, Select, update
from sqlalchemy.dialects import postgresql, sqlite

from app.core.columns import Analysis, Editable, Record
from app.core.database import Db, lock
from app.core.errors import ConflictError, NotFoundError

Row = TypeVar("Row", bound=Record)


def find(db: Db, scope: Select[Row], row_id: UUID) -> Row:
    """The row with this id among those in scope. One out of scope looks like one that is absent."""
    table: type[Row] = scope.column_descriptions[0]["entity"]
    row = db.scalar(scope.where(table.id == row_id))
    if row is None:
        raise NotFoundError(f"There is no such {table.__tablename__.replace('_', ' ')}.")
    return row


def add(db: Db, row: Row) -> Row:
    """Insert now, so that the row has its id and can be referred to."""
    db.add(row)
    db.flush()
    return row


def upsert(db: Db, table: type[Record]) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that can say what to do on a conflict."""
    on_sqlite = db.get_bind().dialect.name == "sqlite"
    return sqlite.insert(table) if on_sqlite else postgresql.insert(table)


def assign(db: Db, row: Record, values: dict[str, object]) -> set[str]:
    """Set a row's attributes, and return the names of those that changed."""
    changed = {name for name, value in values.items() if getattr(row, name) != value}
    for name in changed:
        setattr(row, name, values[name])
    if changed and isinstance(row, Editable):
        row.revision += 1
    db.flush()
    return changed


def check_revision(db: Db, row: Editable, revision: int) -> None:
    """Refuse an edit that was made without seeing the latest one."""
    lock(db, row)
    if row.revision != revision:
        raise ConflictError(
            f"Someone changed this {row.__tablename__} after you opened it. "
            "Reload to see their change, then make yours again."
        )


def retire(db: Db, table: type[Analysis], *which: ColumnElement[bool]) -> None:
    """Keep analyses on record, and stop showing them."""
    db.execute(update(table).where(table.current, *which).values(current=False))
