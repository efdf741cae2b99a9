"""`erasures.txt`: what people took back, kept outside the backups so that no restore undoes it.

It is a set of lines that hold only opaque ids, so any two copies can be merged:

    lab LAB          this copy is the whole list of that lab, up to when it was last written
    ID               an erased subject
    ID WHAT TIME     something else that was withdrawn
"""

import logging
import os
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from uuid import UUID

from sqlalchemy import select

from app.admin.storage import archive, revisions
from app.core.audit.models import AuditEvent
from app.core.columns import now
from app.core.database import connect
from app.core.settings import settings

NAME = "erasures.txt"

log = logging.getLogger(__name__)


def own() -> Path:
    return settings().data_dir / NAME


def read(path: Path) -> set[str]:
    try:
        return {line.strip() for line in path.read_text(errors="replace").splitlines()} - {""}
    except FileNotFoundError:
        return set()


def add(lines: Iterable[str], *, to: Path) -> None:
    if new := set(lines) - read(to):
        with to.open("a") as file:
            # The first break ends a line that a full disk may have cut short.
            file.write("\n" + "\n".join(sorted(new)) + "\n")
            file.flush()
            os.fsync(file.fileno())


def note(lines: Iterable[str]) -> None:
    """Also beside the backups, if this machine reaches them: they outlive the data folder."""
    last = archive.last_backup()
    # What is tried out on a copy of the data folder must not count for the real lab.
    ours = last and last.manifest.data_dir == settings().data_dir
    beside = [last.folder.parent / NAME] if last and ours else []
    for path in (own(), *beside):
        try:
            if path == own() or path.exists():
                add(lines, to=path)
        except OSError as error:
            log.warning("%s cannot be written: %s", path, error)


def complete() -> None:
    """Make the list if there is none, and add any erasure that a crash kept out of it."""
    with connect() as connection:
        erased = connection.scalars(
            select(AuditEvent.target_id).where(AuditEvent.action == "subject.erased")
        )
        lines = {*map(str, erased), heading(revisions.lab_of(connection))}
    note(lines)


def heading(lab: str) -> str:
    return f"lab {lab}"


def withdrawal(row_id: UUID, what: str) -> str:
    return f"{row_id} {what} {now().isoformat()}"


def erased_subjects(lines: Iterable[str]) -> set[UUID]:
    found = set()
    for line in lines:
        with suppress(ValueError):
            found.add(UUID(line))
    return found


def withdrawn(lines: Iterable[str], what: str, *, since: datetime) -> set[UUID]:
    found = set()
    for line in lines:
        with suppress(ValueError, TypeError):
            row_id, kind, time = line.split()
            if kind == what and datetime.fromisoformat(time) >= since:
                found.add(UUID(row_id))
    return found
