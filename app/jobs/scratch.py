"""Room on the data folder's disk for a job's large temporary files."""

import shutil
from pathlib import Path
from uuid import UUID

from app.database import Db
from app.jobs.leases import Lease
from app.jobs.models import Job
from app.settings import settings


def scratch_for(lease: Lease) -> Path:
    folder = settings().folder("scratch") / f"{lease.job_id.hex}-{lease.attempt}"
    folder.mkdir(exist_ok=True)
    return folder


def clear_scratch(db: Db) -> None:
    """A job that is cancelled or killed cannot tidy up after itself."""
    for folder in list(settings().folder("scratch").iterdir()):
        job_id, attempt = folder.name.split("-")
        job = db.get(Job, UUID(job_id))
        if job is None or (job.state, job.attempt) != ("running", int(attempt)):
            shutil.rmtree(folder, ignore_errors=True)
