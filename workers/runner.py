"""The worker's side of a job: claim it, run it in a child process, and keep its lease alive."""

import logging
import multiprocessing
import threading
import time
from contextlib import suppress
from ctypes import c_double
from multiprocessing.process import BaseProcess
from uuid import UUID

from app.core.database import OUTAGES, transaction
from app.core.files import disk, pending
from app.core.jobs.leases import Lease, LeaseLostError
from app.core.jobs.scheduling import claim_follow_up, claim_unless_deferred
from app.core.settings import settings
from workers import child
from workers.child import AttemptOutcome
from workers.watchdog import Watchdog

log = logging.getLogger(__name__)

_BEAT_SECONDS = 0.5
_OWN_ENDINGS: dict[int | None, AttemptOutcome] = {
    each: each for each in AttemptOutcome if each is not AttemptOutcome.INTERRUPTED
}


class Runner:
    def __init__(self, *, warm: bool) -> None:
        # A child forked from a process that has done the imports starts in milliseconds, where
        # a new interpreter would take longer than a glove recording's whole analysis.
        self._processes = multiprocessing.get_context("forkserver")
        self._processes.set_forkserver_preload(
            ["workers.child", *(["workers.preload"] if warm else [])]
        )
        self._stopping = threading.Event()
        self._busy_threads: set[int] = set()
        self._forked = False

    def stop(self) -> None:
        """Return once every running job has been given back to its queue."""
        self._stopping.set()
        while self._busy_threads:
            time.sleep(0.05)

    def run(self, job_id: str) -> None:
        self._wait_for_imports()
        self._busy_threads.add(threading.get_ident())
        try:
            lease = claim_unless_deferred(UUID(job_id)) if self._may_start() else None
            while lease:
                self._attempt(lease)
                lease = claim_follow_up(lease) if self._may_start() else None
        except OUTAGES:
            log.warning("The database cannot be used, so job %s is left for later.", job_id)
        finally:
            self._busy_threads.discard(threading.get_ident())

    def _wait_for_imports(self) -> None:
        """The first fork waits for them, which on a busy machine could outlast a lease."""
        if not self._forked:
            idler = self._processes.Process()
            idler.start()
            idler.join()
            self._forked = True

    def _may_start(self) -> bool:
        """A job that is not started stays queued, and the server announces it again."""
        if self._stopping.is_set():
            return False
        if not pending.folder().is_dir():
            log.error("No job can start: %s is not the server's data folder.", settings().data_dir)
            return False
        if disk.is_full():
            log.warning("No job can start until the disk has room.")
            return False
        return True

    def _attempt(self, lease: Lease) -> None:
        started, outcome = time.monotonic(), AttemptOutcome.INTERRUPTED
        try:
            outcome = self._run_in_child(lease)
        finally:
            facts = {
                "job_id": str(lease.job_id),
                "kind": lease.kind,
                "attempt": lease.attempt,
                "outcome": outcome.name.lower(),
                "seconds": round(time.monotonic() - started, 2),
            }
            log.info("job attempt", extra=facts)

    def _run_in_child(self, lease: Lease) -> AttemptOutcome:
        progress = self._processes.RawValue(c_double)
        process = self._processes.Process(target=child.main, args=(lease, progress))
        process.start()
        assert process.pid
        watchdog = Watchdog(process.pid, progress)
        try:
            watchdog.start()
            return self._watch(lease, process, progress, watchdog)
        except LeaseLostError:
            # Usually the child has just saved its result, and has still to announce what follows.
            process.join(2)
            if process.exitcode in _OWN_ENDINGS:
                return _OWN_ENDINGS[process.exitcode]
            return AttemptOutcome.DONE if lease.was_finished() else AttemptOutcome.WITHDRAWN
        finally:
            watchdog.stop()
            if process.is_alive():
                child.kill_tree(process.pid)
            process.join()
            process.close()

    def _watch(
        self, lease: Lease, process: BaseProcess, progress: c_double, watchdog: Watchdog
    ) -> AttemptOutcome:
        """Returns or raises once this attempt no longer holds the job."""
        while True:
            process.join(_BEAT_SECONDS)
            exitcode = process.exitcode
            if exitcode in _OWN_ENDINGS:
                return _OWN_ENDINGS[exitcode]
            if watchdog.stalled:
                minutes = settings().stall_seconds / 60
                lease.fail(f"The work made no progress for {minutes:.0f} minutes, so it was ended.")
                return AttemptOutcome.FAILED
            if exitcode is not None or self._stopping.is_set():
                with transaction() as db:
                    lease.give_back(db, interrupted=not self._stopping.is_set())
                return AttemptOutcome.INTERRUPTED
            # The work goes on through an outage. If the lease ends meanwhile, nothing is saved.
            with suppress(*OUTAGES):
                lease.renew(progress=round(progress.value, 3))
