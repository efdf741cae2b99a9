"""The worker's side of a job: claim it, run it in a child process, and keep its lease alive."""

import logging
import multiprocessing
import threading
import time
from contextlib import suppress
from ctypes import c_double
from multiprocessing.process import BaseProcess
from uuid import UUID

from sqlalchemy.exc import OperationalError

from app.database import transaction
from app.jobs.leases import Lease, LeaseLostError, claim, claim_sequel
from app.settings import settings
from workers import child

log = logging.getLogger(__name__)

_BEAT_SECONDS = 0.5
_QUICK_JOBS = ["workers.read_recording", "workers.assess_session"]


class Runner:
    def __init__(self, *, warm: bool) -> None:
        # A child forked from a process that has done the imports starts in milliseconds, where
        # a new interpreter would take longer than a glove recording's whole analysis.
        self._processes = multiprocessing.get_context("forkserver")
        self._processes.set_forkserver_preload(["workers.child", *(_QUICK_JOBS if warm else [])])
        self._stopping = threading.Event()
        self._busy_threads: set[int] = set()

    def stop(self) -> None:
        """Return once every running job has been given back to its queue."""
        self._stopping.set()
        while self._busy_threads:
            time.sleep(0.05)

    def run(self, job_id: str) -> None:
        self._busy_threads.add(threading.get_ident())
        try:
            lease = None if self._stopping.is_set() else claim(UUID(job_id))
            while lease:
                self._run_in_child(lease)
                lease = None if self._stopping.is_set() else claim_sequel(lease)
        finally:
            self._busy_threads.discard(threading.get_ident())

    def _run_in_child(self, lease: Lease) -> None:
        progress = self._processes.RawValue(c_double)
        process = self._processes.Process(target=child.main, args=(lease, progress))
        process.start()
        try:
            self._watch(lease, process, progress)
        except LeaseLostError:
            # Usually the child has just saved its result, and has still to announce what follows.
            process.join(2)
        finally:
            if process.is_alive() and process.pid:
                child.kill_tree(process.pid)
            process.join()
            process.close()

    def _watch(self, lease: Lease, process: BaseProcess, progress: c_double) -> None:
        """Returns or raises once this attempt no longer holds the job."""
        share, moved_at = 0.0, time.monotonic()
        while True:
            process.join(_BEAT_SECONDS)
            if process.exitcode == 0:
                return
            if process.exitcode is not None or self._stopping.is_set():
                with transaction() as db:
                    lease.give_back(db, interrupted=not self._stopping.is_set())
                log.info("Job %s was cut short, and is given back.", lease.job_id)
                return
            if progress.value != share:
                share, moved_at = progress.value, time.monotonic()
            if time.monotonic() - moved_at > settings().stall_seconds:
                minutes = settings().stall_seconds / 60
                lease.fail(f"The work made no progress for {minutes:.0f} minutes, so it was ended.")
                return
            # The work goes on through an outage. If the lease ends meanwhile, nothing is saved.
            with suppress(OperationalError):
                lease.renew(progress=round(share, 3))
