"""The process that does one job. A crash or a leak in it costs that job and nothing else."""

import errno
import gc
import logging
import multiprocessing
import os
import sys
import threading
from contextlib import suppress
from ctypes import c_double
from enum import IntEnum
from importlib import import_module

import psutil
from sqlalchemy.orm import configure_mappers

import app.main  # noqa: F401
from app.core.database import OUTAGES
from app.core.files import disk, pending, store
from app.core.jobs.leases import Lease, LeaseLostError
from app.core.jobs.models import TRAINING_KINDS
from app.core.jobs.scratch import scratch_for
from app.core.logs import start_logging
from surehand.errors import InputError
from surehand.progress import Progress

log = logging.getLogger(__name__)

configure_mappers()


class AttemptOutcome(IntEnum):
    """How an attempt ended, which is also the child's exit code."""

    DONE = 0
    INTERRUPTED = 1
    FAILED = 10
    WITHDRAWN = 11
    """Cancelled, asked for afresh, or given to another worker."""


def main(lease: Lease, shared_progress: c_double) -> None:
    """Each kind of job is the `run` function of the module in this package that has its name."""
    gc.freeze()  # To walk what was inherited would copy all its memory.
    start_logging()
    if lease.kind not in TRAINING_KINDS:  # Their whole worker is lower still.
        # Pages come first. Only a little, since on SQLite they may wait for this job's write lock.
        os.nice(3)
    threading.Thread(target=_die_with_worker, daemon=True).start()

    def progress(share: float) -> None:
        shared_progress.value = share

    try:
        sys.exit(_attempt(lease, progress))
    except LeaseLostError:
        sys.exit(AttemptOutcome.WITHDRAWN)


def _attempt(lease: Lease, progress: Progress) -> AttemptOutcome:
    try:
        pending.folder()  # Read now, since the database may be away when the first file is kept.
        store.draft_folder.set(scratch_for(lease))
        import_module(f"workers.{lease.kind}").run(lease, progress)
    except LeaseLostError:
        raise
    except Exception as error:
        if _may_pass(error):
            log.warning("Job %s met a full disk or an outage: %s", lease.job_id, error)
            return AttemptOutcome.INTERRUPTED
        lease.fail(_cause(error))
        if not isinstance(error, InputError):
            log.exception("Job %s failed.", lease.job_id)
        return AttemptOutcome.FAILED
    return AttemptOutcome.DONE


def _may_pass(error: Exception) -> bool:
    # Encoders each have their own word for a full disk, so the disk itself is asked too.
    no_room = getattr(error, "errno", None) in {errno.ENOSPC, errno.EDQUOT} or disk.is_full()
    return no_room or isinstance(error, (*OUTAGES, pending.SweptError))


def _cause(error: Exception) -> str:
    match error:
        case InputError():
            return str(error)
        case MemoryError():
            return "The worker ran out of memory. Give it more, then try again."
    return f"Surehand failed unexpectedly ({type(error).__name__}). The worker's log has details."


def _die_with_worker() -> None:
    if worker := multiprocessing.parent_process():
        worker.join()
        kill_tree(os.getpid())


def kill_tree(pid: int) -> None:
    with suppress(psutil.NoSuchProcess):
        root = psutil.Process(pid)
        for process in (*root.children(recursive=True), root):
            with suppress(psutil.NoSuchProcess):
                process.kill()
