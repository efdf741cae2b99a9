"""Restoring a backup, all or nothing, into SQLite or Postgres."""

import os
import shutil
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection, inspect
from sqlalchemy.exc import SQLAlchemyError

from app.admin.backup import staging
from app.admin.backup.backup import draft_folder, set_lab_aside
from app.admin.backup.migrate import begin_alone
from app.admin.erasure import ledger
from app.admin.storage import archive, leftovers, locks, records, revisions
from app.admin.storage.archive import Backup
from app.core.columns import Record
from app.core.database import connect, engine
from app.core.settings import settings
from surehand.errors import InputError
from surehand.progress import Progress

_OTHER_CLIENTS = """
    SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND backend_type = 'client backend'
    AND pid <> pg_backend_pid()
"""


@dataclass(frozen=True)
class Restored:
    withdrawn: Counter[str]
    lost_files: list[str]
    former_lab: Path | None
    """Where the lab that was replaced is kept."""


def restore(
    backup: Backup,
    *,
    replace: bool,
    erasures: Path | None,
    without_erasures: bool,
    without_damaged_files: bool,
    progress: Progress,
) -> Restored:
    with locks.lab_stopped():
        occupied = _occupied()
        if occupied and not replace:
            raise InputError(
                f"There is a lab in {settings().data_dir} or its database already. "
                "Add --replace to put the backup in its place."
            )
        if occupied:
            with suppress(SQLAlchemyError, InputError):  # It may be what is broken.
                ledger.complete()
        lines = _erasures(backup, given=erasures, without_erasures=without_erasures)
        with draft_folder(leftovers.draft_for("restoring")) as staged:
            lost = staging.copy(backup, staged, progress=progress)
            if lost and not without_damaged_files:
                raise InputError(
                    f"{len(lost)} of the backup's files are missing or damaged, such as {lost[0]}. "
                    "Choose another backup, or add --without-damaged-files."
                )
            withdrawn = staging.bring_up_to_date(staged, lines, since=backup.manifest.started_at)
            former_lab = _keep_former_lab() if occupied else None
            heading, known_here = ledger.heading(backup.manifest.lab), ledger.read(ledger.own())
            _put_in_place(staged, lines | {heading})
        if heading not in known_here:
            archive.forget()
        elif ledger.erased_subjects(lines - known_here):
            # This was a stale copy of the lab, and still held those who were erased elsewhere.
            leftovers.remove_all()
            former_lab = None
        return Restored(withdrawn, lost, former_lab)


def _occupied() -> bool:
    if revisions.sqlite_file().exists() or any(settings().data_dir.glob("files/*")):
        return True
    if not settings().database_url:
        return False
    with connect() as connection:
        return not Record.metadata.tables.keys().isdisjoint(inspect(connection).get_table_names())


def _erasures(backup: Backup, *, given: Path | None, without_erasures: bool) -> set[str]:
    """Every list of this lab's that can be found. One must be the lab's own, which is whole."""
    heading = ledger.heading(backup.manifest.lab)
    if given and heading not in ledger.read(given):
        raise InputError(f"{given} is not the {ledger.NAME} of the lab in this backup.")
    paths = {ledger.own(), backup.manifest.data_dir / ledger.NAME, *([given] if given else [])}
    whole = [lines for path in paths if heading in (lines := _readable(path))]
    if not (whole or without_erasures):
        raise InputError(
            f"The lab's own {ledger.NAME} is not on this machine, so the backup could bring back "
            "people who were erased. Name the latest copy with --erasures FILE. If it is lost, add "
            "--without-erasures, and erase again anyone who comes back."
        )
    return ledger.read(backup.folder.parent / ledger.NAME).union(*whole)


def _readable(path: Path) -> set[str]:
    try:
        return ledger.read(path)
    except PermissionError:
        return set()


def _keep_former_lab() -> Path | None:
    """None if its records cannot be read, or are a newer release's."""
    with suppress(SQLAlchemyError, InputError):
        if revisions.stored_revision():
            return set_lab_aside("before-restore")
    return None


def _put_in_place(staged: Path, erasures: set[str]) -> None:
    """Files only add to those of the former lab. So one step, the database's, changes the lab."""
    data_dir, former = settings().data_dir, leftovers.place_for("replaced")
    with records.opened(staged / staging.DATABASE) as connection:
        files = {file.name for file in archive.listed_files(connection)}
    with _replacing_database(staged / staging.DATABASE, former):
        for name in files:
            if (staged / name).exists():
                (data_dir / name).parent.mkdir(parents=True, exist_ok=True)
                (staged / name).replace(data_dir / name)
        ledger.add(erasures, to=ledger.own())
        os.sync()
    for path in list(data_dir.glob("files/*/*")):
        if path.relative_to(data_dir).as_posix() not in files:
            leftovers.set_aside(path, former)
    for work_in_progress in ("uploads", "drafts", "scratch", "refinements"):
        shutil.rmtree(data_dir / work_in_progress, ignore_errors=True)
    os.sync()


@contextmanager
def _replacing_database(database: Path, former: Path) -> Iterator[None]:
    sqlite = revisions.sqlite_file()
    if settings().database_url:
        with connect() as connection:
            _empty(connection)
            revisions.upgrade(connection)
            records.load(database, connection)
            yield
            connection.commit()
        # A lab that has grown must not keep a SQLite copy, which no erasure would reach.
        for path in list(sqlite.parent.glob(f"{sqlite.name}*")):
            leftovers.set_aside(path, former)
        return
    engine().dispose()
    yield
    for journal in list(sqlite.parent.glob(f"{sqlite.name}-*")):
        leftovers.set_aside(journal, former)
    if sqlite.exists():
        (former / "database").mkdir(parents=True, exist_ok=True)
        (former / "database" / sqlite.name).hardlink_to(sqlite)
    database.replace(settings().folder("database") / sqlite.name)


def _empty(postgres: Connection) -> None:
    if postgres.exec_driver_sql(_OTHER_CLIENTS).scalar():
        raise InputError("The database is in use. Stop the lab's servers and workers first.")
    begin_alone(postgres)
    doomed = {*Record.metadata.tables, "alembic_version"}
    try:
        revisions.revision_of(postgres)
    except revisions.NewerReleaseError:
        doomed = set(inspect(postgres).get_table_names())
    quote = postgres.dialect.identifier_preparer.quote
    postgres.exec_driver_sql(f"DROP TABLE IF EXISTS {', '.join(map(quote, doomed))} CASCADE")
