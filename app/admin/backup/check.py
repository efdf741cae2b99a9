"""Whether the database, the files and the jobs agree. The lab may be in use meanwhile."""

import os
import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal
from uuid import UUID

from sqlalchemy import or_, select
from sqlalchemy.exc import DatabaseError, OperationalError

from app.admin.backup.backup import files_of_the_lab
from app.admin.storage import archive, leftovers, locks, revisions
from app.admin.storage.archive import ListedFile
from app.core.columns import now
from app.core.database import engine, transaction
from app.core.jobs import sweeper
from app.core.jobs.models import Job
from app.core.settings import settings
from surehand.progress import Progress

Kind = Literal["damaged_database", "missing_file", "damaged_file", "orphaned_file", "stuck_job"]

# A file is stored just before its row is, and the server takes a moment to see a lease end.
_SETTLE_SECONDS = 3
# A row may wait this long, and longer, for a busy database. Only then may its file be moved.
_IN_FLIGHT_SECONDS = 600


@dataclass(frozen=True)
class Fault:
    kind: Kind
    what: str
    detail: str


@dataclass
class CheckResult:
    files: int = 0
    bytes: int = 0
    problems: list[Fault] = field(default_factory=list)
    repaired: list[Fault] = field(default_factory=list)


def check(*, repair: bool, progress: Progress) -> CheckResult:
    findings = CheckResult(problems=_database_problems())
    if findings.problems:
        return findings  # What it says of files and jobs cannot be trusted, least of all to repair.
    revisions.require_current()
    with locks.lab_in_use():
        _check_files(findings, progress, repair=repair)
        _check_loose_ends(findings, repair=repair)
    return findings


def _check_loose_ends(findings: CheckResult, *, repair: bool) -> None:
    suspects, jobs = _orphans(), _stuck_jobs()
    if suspects or jobs:
        time.sleep(_SETTLE_SECONDS)
        _note_orphans(findings, suspects & _orphans(), repair=repair)
        _note_jobs(findings, jobs.keys() & _stuck_jobs().keys(), repair=repair)


def check_backup(backup: archive.Backup, *, progress: Progress) -> CheckResult:
    files = backup.verified_files()
    findings = CheckResult(files=len(files), bytes=backup.manifest.bytes)
    for number, file in enumerate(files, start=1):
        if fault := _fault_of(file, backup.folder):
            findings.problems.append(fault)
        progress(number / len(files))
    return findings


def _database_problems() -> list[Fault]:
    """Postgres checks its own pages and keys."""
    if settings().database_url or not revisions.sqlite_file().exists():
        return []
    try:
        with engine().connect() as connection:
            faults = set(connection.exec_driver_sql("PRAGMA integrity_check").scalars()) - {"ok"}
            for table, _, parent, _ in connection.exec_driver_sql("PRAGMA foreign_key_check"):
                faults.add(f"A row of {table} has lost its {parent}")
    except OperationalError:
        raise  # Busy or unreadable, which is not damage.
    except DatabaseError as error:
        faults = {str(error.orig)}
    name = _inside(revisions.sqlite_file())
    return [Fault("damaged_database", name, f"{each}. Restore a backup.") for each in faults]


def _inside(path: Path) -> str:
    return path.relative_to(settings().data_dir).as_posix()


def _check_files(findings: CheckResult, progress: Progress, *, repair: bool) -> None:
    files = files_of_the_lab()
    faults: dict[ListedFile, Fault] = {}
    for number, file in enumerate(files, start=1):
        if fault := _fault_of(file, settings().data_dir):
            faults[file] = fault
        progress(number / len(files))
    findings.files, findings.bytes = len(files), sum(file.size for file in files)
    last = archive.last_backup()
    backups = archive.backups_in(last.folder.parent) if last and repair else []
    # A file that was deleted while this ran has lost its row first.
    for file in filter(faults.__contains__, files_of_the_lab()):
        if source := next((each for each in backups if _fetch(file, each)), None):
            findings.repaired.append(replace(faults[file], detail=f"Taken from {source.folder}."))
        else:
            findings.problems.append(faults[file])


def _fault_of(file: ListedFile, folder: Path) -> Fault | None:
    try:
        if archive.checksum(folder / file.name) == file.sha256:
            return None
    except FileNotFoundError:
        return Fault("missing_file", file.name, f"It is not in {folder}.")
    except OSError as error:
        return Fault("damaged_file", file.name, f"It cannot be read: {error.strerror}.")
    return Fault("damaged_file", file.name, "It no longer matches its checksum.")


def _fetch(file: ListedFile, backup: archive.Backup) -> bool:
    with TemporaryDirectory(dir=settings().data_dir, prefix="repairing-") as draft:
        if found := file.copy(backup.folder, Path(draft)):
            Path(draft, file.name).replace(file.place_in(settings().data_dir))
        return found


def _orphans() -> set[Path]:
    # Listed before the rows are read, so that a file stored in between is not among them.
    walk = os.walk(settings().folder("files"))
    present = {Path(folder, name) for folder, _, names in walk for name in names}
    return present - {settings().data_dir / file.name for file in files_of_the_lab()}


def _note_orphans(findings: CheckResult, orphans: set[Path], *, repair: bool) -> None:
    place = leftovers.place_for("orphans")
    for path in sorted(orphans):
        with suppress(FileNotFoundError):
            if repair and time.time() - path.stat().st_ctime > _IN_FLIGHT_SECONDS:
                moved = f"Moved to {_inside(leftovers.set_aside(path, place))}."
                findings.repaired.append(Fault("orphaned_file", _inside(path), moved))
            else:
                detail = "No record names it. --repair sets it aside once it is 10 minutes old."
                findings.problems.append(Fault("orphaned_file", _inside(path), detail))


def _stuck_jobs() -> dict[UUID, str]:
    long_ago = now() - timedelta(seconds=settings().stall_seconds)
    moving = select(Job.queue).where(
        or_(Job.state == "running", (Job.state != "queued") & (Job.updated_at > long_ago))
    )
    abandoned = select(Job).where(Job.state == "running", Job.deadline < now())
    ignored = select(Job).where(
        Job.state == "queued", Job.queued_at < long_ago, Job.queue.not_in(moving)
    )
    with transaction() as db:
        return {
            **{job.id: f"Its worker stopped during {job.kind}." for job in db.scalars(abandoned)},
            **{job.id: f"No worker takes {job.queue} jobs." for job in db.scalars(ignored)},
        }


def _note_jobs(findings: CheckResult, job_ids: set[UUID], *, repair: bool) -> None:
    before = _stuck_jobs()
    if repair:
        with transaction() as db:
            sweeper.requeue_abandoned(db)
            sweeper.resend_unclaimed(db, overdue_only=False)
    after = _stuck_jobs()
    for job_id in sorted(job_ids & before.keys()):
        noted = findings.problems if job_id in after else findings.repaired
        noted.append(Fault("stuck_job", str(job_id), after.get(job_id, before[job_id])))
