"""A Celery worker for one queue: `python -m workers QUEUE`, which `surehand worker` runs."""

import logging
import os
import signal
import sys
import threading
import time
import warnings
from typing import cast
from uuid import UUID

from celery import signals
from celery.exceptions import CPendingDeprecationWarning, SecurityWarning

import app.main  # noqa: F401
from app.admin.status.heartbeat import Heartbeat
from app.admin.storage import revisions
from app.core.jobs.broker import RUN_JOB, celery
from app.core.jobs.models import Queue
from app.core.logs import start_logging
from app.core.settings import settings
from workers.runner import Runner

log = logging.getLogger("workers")


def main(queue: Queue) -> None:
    start_logging()
    threading.Thread(target=_stop_with_supervisor, daemon=True).start()
    _wait_for_the_database()
    # Celery announces its shutdown straight to this descriptor, and logs go to the other.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    # Celery warns against root because of pickled messages, and ours are JSON.
    warnings.simplefilter("ignore", SecurityWarning)
    # This one is about late acknowledgement, which leases make needless.
    warnings.simplefilter("ignore", CPendingDeprecationWarning)
    if queue == "training":
        os.nice(10)
    runner = Runner(warm=queue == "analysis")
    slots = settings().analysis_jobs if queue == "analysis" else 1
    heartbeat = Heartbeat(queue, slots=slots)

    @celery().task(name=RUN_JOB)  # type: ignore[untyped-decorator]
    def run_job(job_id: str) -> None:
        try:
            revisions.is_current()  # The lab may have been upgraded while this worker ran.
        except revisions.NewerReleaseError as error:
            log.error(str(error))
            return
        with heartbeat.during(UUID(job_id)):
            runner.run(job_id)

    def stop(**_: object) -> None:
        runner.stop()
        heartbeat.stop()
        # Jobs have been given back, and Celery's own shutdown would idle for seconds more.
        os._exit(0)

    signals.worker_shutting_down.connect(stop, weak=False)
    signals.setup_logging.connect(lambda **_: None, weak=False)
    heartbeat.start()
    # Threads only wait here. The work is in child processes, which Celery's own pool may not have.
    celery().Worker(
        queues=[queue],
        pool="threads",
        concurrency=slots,
        quiet=True,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    ).start()


def _wait_for_the_database() -> None:
    try:
        if not revisions.is_current():
            log.warning("Waiting until the database answers and a server has migrated it.")
            while not revisions.is_current():
                time.sleep(1)
    except revisions.NewerReleaseError as error:
        sys.exit(str(error))


def _stop_with_supervisor() -> None:
    while os.read(sys.stdin.fileno(), 1):
        pass
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    main(cast(Queue, sys.argv[1]))
