"""Copying every record between SQLite and Postgres. The databases say which tables there are."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import (
    JSON,
    URL,
    ColumnElement,
    Connection,
    MetaData,
    NullPool,
    Table,
    Text,
    cast,
    column,
    create_engine,
    inspect,
    select,
    table,
)
from sqlalchemy.schema import AddConstraint, DropConstraint

from app.admin.storage import revisions
from app.core.database import connect

_ROWS_AT_ONCE = 200


@contextmanager
def opened(database: Path) -> Iterator[Connection]:
    """A transaction on a SQLite file. Foreign keys are off, so rows may come in any order."""
    url = URL.create("sqlite", database=str(database))
    with create_engine(url, poolclass=NullPool, hide_parameters=True).begin() as connection:
        yield connection


def snapshot(database: Path) -> None:
    """Write the lab's records, as they are at one moment, to a new SQLite file."""
    with connect() as lab:
        if lab.dialect.name == "sqlite":
            lab.exec_driver_sql("VACUUM INTO ?", (str(database),))
            return
        lab.execution_options(isolation_level="REPEATABLE READ")
        with opened(database) as copy:
            copy.exec_driver_sql("PRAGMA synchronous=OFF")  # The caller syncs once, at its end.
            revisions.upgrade(copy, revisions.revision_of(lab) or "head")
            for each in _tables(postgres=lab, sqlite=copy):
                _copy_rows(each, source=lab, target=copy)


def load(database: Path, postgres: Connection) -> None:
    """Fill empty tables of the same revision, within the caller's transaction."""
    with opened(database) as source:
        tables = _tables(postgres=postgres, sqlite=source)
        # Added afterwards, they need no order of tables, and are checked in one pass.
        keys = [key for each in tables for key in each.foreign_key_constraints]
        for key in keys:
            postgres.execute(DropConstraint(key))
        for each in tables:
            _copy_rows(each, source=source, target=postgres)
        for key in keys:
            postgres.execute(AddConstraint(key))
        for each in tables:
            # Until it has statistics, Postgres plans every query for an empty table.
            postgres.exec_driver_sql(f'ANALYZE "{each.name}"')


def _tables(*, postgres: Connection, sqlite: Connection) -> list[Table]:
    """Postgres may also hold tables that are not ours, and SQLite cannot tell an id from text."""
    described = MetaData()
    described.reflect(postgres, only=inspect(sqlite).get_table_names())
    return list(described.tables.values())


def _copy_rows(described: Table, *, source: Connection, target: Connection) -> None:
    # Documents travel as the text that they are, so not a digit of them changes.
    documents = {each.name for each in described.c if isinstance(each.type, JSON)}
    columns = (
        column(each.name, None if each.name in documents else each.type.as_generic())
        for each in described.c
    )
    plain = table(described.name, *columns)
    read: list[ColumnElement[Any]] = [
        cast(each, Text).label(each.name) if each.name in documents else each for each in plain.c
    ]
    target.execute(plain.delete())  # Migrations add rows of their own.
    streaming = select(*read).execution_options(yield_per=_ROWS_AT_ONCE)
    for rows in source.execute(streaming).mappings().partitions():
        target.execute(plain.insert(), [dict(row) for row in rows])
