"""Ending a job's process that makes no progress."""

import threading
import time
from ctypes import c_double

from app.core.settings import settings
from workers.child import kill_tree

_LOOK_SECONDS = 0.5


class Watchdog(threading.Thread):
    """Apart from the thread that renews the lease, which waits for any lock that the job holds."""

    def __init__(self, pid: int, progress: c_double) -> None:
        super().__init__(daemon=True)
        self._pid, self._progress = pid, progress
        self._stopping = threading.Event()
        self.stalled = False
        """Whether it has ended the process."""

    def run(self) -> None:
        share, moved_at = 0.0, time.monotonic()
        while not self._stopping.wait(_LOOK_SECONDS):
            if self._progress.value != share:
                share, moved_at = self._progress.value, time.monotonic()
            if time.monotonic() - moved_at > settings().stall_seconds:
                self.stalled = True
                kill_tree(self._pid)
                return

    def stop(self) -> None:
        self._stopping.set()
