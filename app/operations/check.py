"""Whether the database, the files and the jobs agree. The lab may be in use meanwhile."""

import hashlib
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path
from typing import Literal
from uuid import UUID

from sqlalchemy import or_, select

from app.columns import now
from app.database import connect, transaction
from app.files.models import StoredFile
from app.jobs import sweeper
from app.jobs.models import Job
from app.operations import leftovers
from app.settings import settings
from surehand.progress import Progress

Kind = Literal["damaged_database", "missing_file", "damaged_file", "orphaned_file", "stuck_job"]

# A file is stored just before its row is, and the server takes a moment to see a lease end.
_SETTLE_SECONDS = 3
# A row may wait this long, and longer, for a busy database. Only then may its file be moved.
_IN_FLIGHT_SECONDS = 600


@dataclass(frozen=True)
class Problem:
    kind: Kind
    what: str
    detail: str


@dataclass
class Findings:
    files: int = 0
    bytes: int = 0
    problems: list[Problem] = field(default_factory=list)
    repaired: list[Problem] = field(default_factory=list)


def check(*, repair: bool, progress: Progress) -> Findings:
    findings = Findings(problems=list(_database_problems()))
    if findings.problems:
        return findings  # What it says of files and jobs cannot be trusted, least of all to repair.
    _check_files(findings, progress)
    if _orphans() or _stuck_jobs():
        suspects, jobs = _orphans(), _stuck_jobs()
        time.sleep(_SETTLE_SECONDS)
        _note_orphans(findings, suspects & _orphans(), repair=repair)
        _note_jobs(findings, jobs.keys() & _stuck_jobs().keys(), repair=repair)
    return findings


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _database_problems() -> Iterator[Problem]:
    with connect() as connection:
        if connection.dialect.name != "sqlite":
            return
        for message in connection.exec_driver_sql("PRAGMA integrity_check").scalars():
            if message != "ok":
                yield Problem("damaged_database", "database", f"{message}. Restore a backup.")
        for table, _, parent, _ in connection.exec_driver_sql("PRAGMA foreign_key_check"):
            yield Problem("damaged_database", table, f"A row's {parent} is gone. Restore a backup.")


def _stored_files() -> list[StoredFile]:
    with transaction() as db:
        return list(db.scalars(select(StoredFile)))


def _inside(path: Path) -> str:
    return path.relative_to(settings().data_dir).as_posix()


def _check_files(findings: Findings, progress: Progress) -> None:
    files = _stored_files()
    total = sum(file.size for file in files)
    faults: dict[UUID, Problem] = {}
    for file in files:
        if fault := _fault_of(file):
            faults[file.id] = fault
        findings.files += 1
        findings.bytes += file.size
        progress(findings.bytes / max(total, 1))
    # A file that was deleted while this ran has lost its row first.
    findings.problems += [faults[file.id] for file in _stored_files() if file.id in faults]


def _fault_of(file: StoredFile) -> Problem | None:
    try:
        if checksum(file.path) == file.sha256:
            return None
    except FileNotFoundError:
        return Problem("missing_file", _inside(file.path), "It is not in the data folder.")
    except OSError as error:
        return Problem("damaged_file", _inside(file.path), f"It cannot be read: {error.strerror}.")
    return Problem("damaged_file", _inside(file.path), "It no longer matches its checksum.")


def _orphans() -> set[Path]:
    # Listed before the rows are read, so that a file stored in between is not among them.
    present = {path for path in settings().folder("files").rglob("*") if path.is_file()}
    return present - {file.path for file in _stored_files()}


def _note_orphans(findings: Findings, orphans: set[Path], *, repair: bool) -> None:
    for path in sorted(orphans):
        with suppress(FileNotFoundError):
            if repair and time.time() - path.stat().st_ctime > _IN_FLIGHT_SECONDS:
                moved = f"Moved to {_inside(leftovers.set_aside(path))}."
                findings.repaired.append(Problem("orphaned_file", _inside(path), moved))
            else:
                detail = "No record names it. --repair sets it aside once it is 10 minutes old."
                findings.problems.append(Problem("orphaned_file", _inside(path), detail))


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


def _note_jobs(findings: Findings, job_ids: set[UUID], *, repair: bool) -> None:
    before = _stuck_jobs()
    if repair:
        with transaction() as db:
            sweeper.requeue_abandoned(db)
            sweeper.resend_unclaimed(db, overdue_only=False)
    after = _stuck_jobs()
    for job_id in sorted(job_ids & before.keys()):
        noted = findings.problems if job_id in after else findings.repaired
        noted.append(Problem("stuck_job", str(job_id), after.get(job_id, before[job_id])))
