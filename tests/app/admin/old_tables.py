"""Rows in the tables of an earlier revision, for a migration to work on."""

from contextlib import contextmanager
from datetime import date, datetime
from uuid import uuid4

from sqlalchemy import Boolean, Date, DateTime, Float, Integer, MetaData, String

from app.admin.storage import revisions

FILLERS = {
    Boolean: True,
    DateTime: datetime.fromisoformat("2026-01-01"),
    Date: date(2026, 1, 1),
    Integer: 1,
    Float: 0,
    String: "x",
}


@contextmanager
def tables_of(engine, revision):
    """Gives `insert(table, **values)`, which fills in the other columns and returns the id."""
    tables = MetaData()
    with engine.begin() as connection:
        revisions.upgrade(connection, revision)
        tables.reflect(connection)

        def insert(name, **values):
            table, row_id = tables.tables[name], uuid4()
            fillers = {
                column.name: next((v for k, v in FILLERS.items() if isinstance(column.type, k)), {})
                for column in table.columns
                if not column.nullable
            }
            connection.execute(table.insert().values(fillers | values | {"id": row_id.hex}))
            return row_id

        yield insert
