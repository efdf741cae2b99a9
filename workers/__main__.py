"""A Celery worker for one queue: `python -m workers QUEUE`, which `surehand worker` runs."""

import os
import signal
import sys
import threading
import warnings

from celery import signals
from celery.exceptions import SecurityWarning

import app.tables  # noqa: F401
from app.jobs.broker import RUN_JOB, celery
from app.logs import start_logging
from app.settings import settings
from workers.runner import Runner


def main(queue: str) -> None:
    start_logging()
    # Celery warns against root because of pickled messages, and ours are JSON.
    warnings.simplefilter("ignore", SecurityWarning)
    if queue == "training" and hasattr(os, "nice"):
        os.nice(10)
    runner = Runner(warm=queue == "analysis")

    @celery().task(name=RUN_JOB)  # type: ignore[untyped-decorator]
    def run_job(job_id: str) -> None:
        runner.run(job_id)

    def stop(**_: object) -> None:
        runner.stop()
        # Jobs have been given back, and Celery's own shutdown would idle for seconds more.
        os._exit(0)

    signals.worker_shutting_down.connect(stop, weak=False)
    signals.setup_logging.connect(lambda **_: None, weak=False)
    threading.Thread(target=_stop_with_supervisor, daemon=True).start()
    # Threads only wait here. The work is in child processes, which Celery's own pool may not have.
    celery().Worker(
        queues=[queue],
        pool="threads",
        concurrency=settings().analysis_jobs if queue == "analysis" else 1,
        quiet=True,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    ).start()


def _stop_with_supervisor() -> None:
    while os.read(sys.stdin.fileno(), 1):
        pass
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    main(sys.argv[1])
