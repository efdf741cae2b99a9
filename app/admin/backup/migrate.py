"""Bring the database up to this release."""

import logging

from sqlalchemy import Connection

from app.admin.backup import backup
from app.admin.erasure import ledger
from app.admin.storage import revisions
from app.core.database import connect

log = logging.getLogger(__name__)


def migrate() -> None:
    """Back up, then apply every missing migration in one transaction, one server at a time."""
    with connect() as connection:
        is_current = revisions.revision_of(connection) == revisions.known()[0]
    # The write lock may be held by a busy worker, and a restart should not have to wait for it.
    if not is_current:
        _upgrade()
    ledger.complete()


def _upgrade() -> None:
    with connect() as connection:
        connection.detach()  # Its settings are for migrating only, so it must not join the pool.
        begin_alone(connection)
        if revisions.revision_of(connection) not in {None, revisions.known()[0]}:
            kept = backup.set_lab_aside("before-upgrade")
            log.warning("Upgrading the database. The lab as it was is kept in %s.", kept)
        revisions.upgrade(connection)
        connection.commit()


def begin_alone(connection: Connection) -> None:
    if connection.dialect.name == "sqlite":
        # SQLite alters a table by copying and dropping it, which would cascade to its children.
        connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql("SELECT pg_advisory_xact_lock(hashtext('surehand-migrate'))")
