"""Alembic's entry point. `app.migrate` hands it a connection; the `alembic` command does not."""

from typing import Literal

from alembic import context
from sqlalchemy import Connection

import app.main  # noqa: F401
from app.core.columns import Document, Record, UtcTime
from app.core.database import engine


def _render(_kind: str, item: object, _context: object) -> str | Literal[False]:
    """A migration must keep working when the application's own column types change."""
    if isinstance(item, Document):
        return "sa.JSON()"
    return "sa.DateTime()" if isinstance(item, UtcTime) else False


def _run(connection: Connection) -> None:
    context.configure(
        connection=connection,
        target_metadata=Record.metadata,
        render_as_batch=True,
        render_item=_render,
    )
    with context.begin_transaction():
        context.run_migrations()


if given := context.config.attributes.get("connection"):
    _run(given)
else:
    with engine().begin() as own:
        _run(own)
