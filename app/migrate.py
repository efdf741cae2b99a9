"""Bring the database up to this release."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from app.database import connect
from surehand.errors import InputError

_APP = Path(__file__).parent
# A wheel carries the migrations inside this package, and a checkout beside it.
SCRIPTS = _APP / "migrations" if (_APP / "migrations").is_dir() else _APP.parent / "migrations"


def alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    return config


def migrate() -> None:
    """Apply every missing migration in one transaction, one server at a time."""
    config = alembic_config()
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    with connect() as connection:
        connection.detach()  # Its settings are for migrating only, so it must not join the pool.
        _begin_alone(connection)
        if MigrationContext.configure(connection).get_current_revision() not in {None, *known}:
            raise InputError("A newer Surehand wrote this database. Upgrade Surehand to open it.")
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
