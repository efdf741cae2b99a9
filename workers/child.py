"""The process that does one job. A crash or a leak in it costs that job and nothing else."""

import errno
import logging
import multiprocessing
import os
import threading
from contextlib import suppress
from ctypes import c_double
from importlib import import_module

import psutil
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import configure_mappers

import app.tables  # noqa: F401
from app.jobs.leases import Lease, LeaseLostError
from app.logs import start_logging
from surehand.errors import InputError

log = logging.getLogger(__name__)

configure_mappers()


def main(lease: Lease, shared_progress: c_double) -> None:
    """Each kind of job is the `run` function of the module in this package that has its name."""
    start_logging()
    threading.Thread(target=_die_with_worker, daemon=True).start()

    def progress(share: float) -> None:
        shared_progress.value = share

    with suppress(LeaseLostError):
        try:
            import_module(f"workers.{lease.kind}").run(lease, progress)
        except (LeaseLostError, OperationalError):
            raise  # Neither is the job's fault, so neither fails it.
        except Exception as error:
            lease.fail(_cause(lease, error))


def _cause(lease: Lease, error: Exception) -> str:
    match error:
        case InputError():
            return str(error)
        case OSError(errno=errno.ENOSPC):
            return "The server's disk is full. Free some space, then try again."
        case MemoryError():
            return "The worker ran out of memory. Give it more, then try again."
    log.error("Job %s failed.", lease.job_id, exc_info=error)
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
