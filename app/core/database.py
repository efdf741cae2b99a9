"""Connections and transactions, on SQLite or Postgres."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from uuid import UUID

from sqlalchemy import URL, Connection, Engine, create_engine, event, func, make_url, select, update
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import ArgumentError, OperationalError
from sqlalchemy.orm import ORMExecuteState, Session, with_loader_criteria

from app.core.columns import Binnable, Record
from app.core.errors import DiskFullError
from app.core.settings import settings
from surehand.errors import InputError

Db = Session
"""SQLAlchemy's unit of work. Here, a session is something that a subject does."""

_SQLITE_PRAGMAS = ("busy_timeout=30000", "journal_mode=WAL", "foreign_keys=ON", "secure_delete=ON")
# Without these, a database whose machine has vanished is waited for by the quarter of an hour.
_POSTGRES_PATIENCE = {
    "connect_timeout": "10",
    "keepalives_idle": "30",
    "tcp_user_timeout": "60000",
}
_DISK_FULL_CODES = {"SQLITE_FULL", "SQLITE_IOERR_SHMSIZE", "53100"}

OUTAGES = (OperationalError, DiskFullError)
"""What a transaction raises when the fault is the database's, and may pass."""


@cache
def engine() -> Engine:
    url = _url()
    # A request may open a second transaction while it holds its own, so a capped pool could
    # deadlock. Parameters are hidden because errors are logged.
    made = create_engine(
        url, pool_size=20, max_overflow=-1, pool_pre_ping=True, hide_parameters=True
    )
    if url.get_backend_name() == "sqlite":
        event.listen(made, "connect", _configure_sqlite)
    event.listen(made, "handle_error", _name_a_full_disk)
    return made


def _url() -> URL:
    configured = settings().database_url
    if configured is None:
        return URL.create("sqlite", database=str(settings().folder("database") / "surehand.db"))
    url = make_url(configured)
    if url.drivername in {"postgres", "postgresql"}:
        return url.set(drivername="postgresql+psycopg", query={**_POSTGRES_PATIENCE, **url.query})
    return url


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in _SQLITE_PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def _name_a_full_disk(context: ExceptionContext) -> None:
    error = context.original_exception
    if getattr(error, "sqlite_errorname", getattr(error, "sqlstate", None)) in _DISK_FULL_CODES:
        raise DiskFullError("The database's disk is full. Free some space, then try again.")


_OUT_OF_THE_BIN = with_loader_criteria(
    Binnable, lambda row: row.binned_at.is_(None), include_aliases=True, propagate_to_loaders=False
)


@event.listens_for(Db, "do_orm_execute")
def _skip_the_bin(statement: ORMExecuteState) -> None:
    """Done here for every query, so that no report, model or export can forget it."""
    hidden = not statement.session.info.get("seeing_the_bin")
    if hidden and statement.is_select and not statement.is_column_load:
        statement.statement = statement.statement.options(_OUT_OF_THE_BIN)


def see_the_bin(db: Db) -> None:
    """Let the rest of this transaction find what is in the bin."""
    db.info["seeing_the_bin"] = True


def connect() -> Connection:
    """For commands, whose user should hear of a wrong address in one line."""
    try:
        return engine().connect()
    except (ArgumentError, OperationalError) as error:
        raise InputError(f"Cannot open the database: {error.args[0]}") from error


def answers() -> bool:
    try:
        engine().connect().close()
    except OUTAGES:
        return False
    return True


@contextmanager
def transaction() -> Iterator[Db]:
    """Commit on success. Services only flush, so their work is saved whole or not at all."""
    with Db(engine(), expire_on_commit=False, info={"after_commit": []}) as db:
        yield db
        db.commit()
    # In order, and each of them even if an earlier one fails.
    with ExitStack() as actions:
        for action in reversed(db.info["after_commit"]):
            actions.callback(action)


def release(db: Db) -> None:
    """Give up the connection before a long wait, in a transaction that has only read so far."""
    db.commit()


def after_commit(db: Db, action: Callable[[], object]) -> None:
    """Put off what cannot be rolled back until the transaction is safely stored."""
    db.info["after_commit"].append(action)


def try_advisory_lock(db: Db, name: str) -> bool:
    """Whether no other server is doing this until the transaction ends. SQLite has one server."""
    if db.get_bind().dialect.name == "sqlite":
        return True
    return bool(db.scalar(select(func.pg_try_advisory_xact_lock(func.hashtext(name)))))


def hold(db: Db, table: type[Record], row_id: UUID) -> None:
    """Lock a row until the transaction ends. SQLite has no FOR UPDATE."""
    unchanged = update(table).where(table.id == row_id).values(created_at=table.created_at)
    db.execute(unchanged, execution_options={"synchronize_session": False})


def lock(db: Db, row: Record) -> None:
    """Hold a row, and reload it."""
    hold(db, type(row), row.id)
    db.refresh(row)
