"""Bring the database up to this release."""

from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from app.database import connect
from app.settings import settings
from surehand.errors import InputError

_APP = Path(__file__).parent
# A wheel carries the migrations inside this package, and a checkout beside it.
SCRIPTS = _APP / "migrations" if (_APP / "migrations").is_dir() else _APP.parent / "migrations"


def alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    return config


@cache
def revisions() -> list[str]:
    """Those that this release knows, its own first."""
    scripts = ScriptDirectory.from_config(alembic_config())
    return [script.revision for script in scripts.walk_revisions()]


def revision_of(connection: Connection) -> str | None:
    """None for an empty database. One that a newer release wrote is refused."""
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision not in {None, *revisions()}:
        raise InputError("A newer Surehand wrote this database. Upgrade Surehand to open it.")
    return revision


def stored_revision() -> str | None:
    """Like `revision_of`, and leaves nothing behind in a data folder whose name was mistyped."""
    if not (settings().database_url or settings().data_dir.is_dir()):
        return None
    with connect() as connection:
        return revision_of(connection)


def require_lab() -> str:
    """The revision of a lab that must exist."""
    if revision := stored_revision():
        return revision
    place = "that database" if settings().database_url else settings().data_dir
    raise InputError(f"There is no lab in {place}. Check --data-dir and SUREHAND_DATABASE_URL.")


def require_current() -> None:
    if require_lab() != revisions()[0]:
        raise InputError("An older Surehand wrote this database. Run `surehand serve` to upgrade.")


def migrate() -> None:
    """Apply every missing migration in one transaction, one server at a time."""
    config = alembic_config()
    with connect() as connection:
        connection.detach()  # Its settings are for migrating only, so it must not join the pool.
        _begin_alone(connection)
        revision_of(connection)
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
        connection.commit()


def _begin_alone(connection: Connection) -> None:
    if connection.dialect.name == "sqlite":
        # SQLite alters a table by copying and dropping it, which would cascade to its children.
        connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql("SELECT pg_advisory_xact_lock(hashtext('surehand-migrate'))")
