"""Keep a worker process alive for each queue, so that a report never waits behind training."""

import logging
import subprocess
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

log = logging.getLogger(__name__)


@contextmanager
def running_workers(queues: Iterable[str]) -> Iterator[None]:
    stop = threading.Event()
    keepers = [threading.Thread(target=_keep_alive, args=(queue, stop)) for queue in queues]
    for keeper in keepers:
        keeper.start()
    try:
        yield
    finally:
        stop.set()
        for keeper in keepers:
            keeper.join()


def _keep_alive(queue: str, stop: threading.Event) -> None:
    # -P keeps any `app` in the working directory from shadowing ours. The worker stops when its
    # standard input closes, which also happens if this process is killed.
    command = [sys.executable, "-P", "-m", "workers", queue]
    while not stop.is_set():
        # A group of its own keeps Ctrl-C from it. A session of its own would too, but Linux shares
        # the CPU equally between sessions, whatever the priorities of their processes.
        worker = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=sys.stderr, process_group=0
        )
        while not stop.wait(0.5) and worker.poll() is None:
            pass
        try:
            worker.communicate(timeout=8)
        except subprocess.TimeoutExpired:
            worker.kill()
        if not stop.is_set():
            log.warning("The %s worker ended with %s; starting another.", queue, worker.returncode)
            stop.wait(1)
