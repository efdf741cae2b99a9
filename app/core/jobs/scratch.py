"""Room on the data folder's disk for a job's large temporary files."""

import shutil
from pathlib import Path

from sqlalchemy import select

from app.core.database import Db
from app.core.jobs.leases import Lease
from app.core.jobs.models import Job
from app.core.settings import settings


def scratch_for(lease: Lease) -> Path:
    folder = _folder(lease)
    folder.mkdir(exist_ok=True)
    return folder


def clear_scratch(db: Db) -> None:
    """A job that is cancelled or killed cannot tidy up after itself."""
    # Listed before the jobs are read, so that a job that starts in between keeps its folder.
    folders = set(settings().folder("scratch").iterdir())
    running = db.scalars(select(Job).where(Job.state == "running")) if folders else ()
    for folder in folders - {_folder(Lease.of(job)) for job in running}:
        shutil.rmtree(folder, ignore_errors=True)


def _folder(lease: Lease) -> Path:
    return settings().folder("scratch") / f"{lease.job_id.hex}-{lease.attempt}"
