"""A lab on a small disk of its own, and the faults that can befall it."""

import errno
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random

import psutil

from tests.support.lab import Lab
from tests.support.services import Postgres, Redis

Fault = Callable[[Random], bool]

_QUEUES = ("analysis", "training")


class MountRefusedError(Exception):
    """Mounting takes root, which a container may lack."""


@contextmanager
def small_disk(folder: Path) -> Iterator[None]:
    mounting = ["mount", "-t", "tmpfs", "-o", "size=1g", "tmpfs", folder]
    if (tried := subprocess.run(mounting, capture_output=True, text=True)).returncode:
        raise MountRefusedError(tried.stderr.strip())
    try:
        yield
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


@dataclass
class Site:
    """Each fault restarts what a service manager would, and returns False if it found no victim."""

    lab: Lab
    postgres: Postgres | None
    redis: Redis | None
    lease_seconds: float

    @property
    def faults(self) -> list[Fault]:
        return [
            *(self.kill_child, self.kill_worker, self.kill_server),
            *((self.empty_redis, self.restart_postgres) if self.postgres else ()),
            *((self.fill_disk,) if self.lab.data_dir.is_mount() else ()),
        ]

    def job_processes(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            return [each for queue in _QUEUES for each in self.lab.job_processes(queue)]
        return []

    def kill_child(self, chance: Random) -> bool:
        self._aim(chance)
        return _kill_one(chance, self.job_processes)

    def kill_worker(self, chance: Random) -> bool:
        self._aim(chance)
        return _kill_one(chance, lambda: [w for q in _QUEUES for w in self.lab.workers(q)])

    def kill_server(self, chance: Random) -> bool:
        self._aim(chance)
        self.lab.server.kill()
        self.lab.server.wait()
        try:
            self.lab.start()
        except AssertionError:
            print("The server failed to start, and is started again.", flush=True)
            self.lab.start()
        return True

    def empty_redis(self, chance: Random) -> bool:
        self.redis.stop()
        time.sleep(self._outage_seconds(chance))
        self.redis.start()
        return True

    def restart_postgres(self, chance: Random) -> bool:
        self._aim(chance)
        self.postgres.stop(crash=chance.random() < 0.5)
        time.sleep(self._outage_seconds(chance))
        self.postgres.start()
        return True

    def fill_disk(self, chance: Random) -> bool:
        self._aim(chance)
        until = time.monotonic() + 1 + self._outage_seconds(chance)
        with self.full_disk() as filler:
            while time.monotonic() < until:
                time.sleep(0.05)
                _grow(filler)  # Over every block that the lab has freed.
        if self.postgres:
            self.postgres.start_if_dead()  # It gives up when it cannot write its log.
        return True

    @contextmanager
    def full_disk(self) -> Iterator[int]:
        assert self.lab.data_dir.is_mount(), "Only the site's own disk may be filled."
        with tempfile.TemporaryFile(dir=self.lab.data_dir) as filler:
            _grow(filler.fileno())
            yield filler.fileno()

    def _aim(self, chance: Random) -> None:
        """Half of the time, wait for the instant between storing a file and committing its row."""
        if chance.random() < 0.5:
            time.sleep(chance.uniform(0, 1))
        else:
            [notes] = (self.lab.data_dir / "doubts").iterdir()
            before, until = set(notes.iterdir()), time.monotonic() + 2
            while set(notes.iterdir()) <= before and time.monotonic() < until:
                time.sleep(0.001)

    def _outage_seconds(self, chance: Random) -> float:
        """Some are shorter than a lease, and some longer."""
        return chance.uniform(0, 1.5 * self.lease_seconds)


def _kill_one(chance: Random, candidates: Callable[[], list[psutil.Process]]) -> bool:
    place = chance.random()  # Drawn whatever is found, so that a seed gives the same faults.
    with suppress(psutil.Error):
        if found := candidates():
            found[int(place * len(found))].kill()
            return True
    return False


def _grow(descriptor: int) -> None:
    """By halves, since one allocation fails whole if the lab has taken a block meanwhile."""
    while (disk := os.statvfs(descriptor)).f_bavail:
        size = os.fstat(descriptor).st_size
        try:
            os.posix_fallocate(descriptor, size, -(-disk.f_bavail // 2) * disk.f_frsize)
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise


@contextmanager
def running_site(
    *, on_postgres: bool, lease_seconds: float = 5, own_disk: bool = True
) -> Iterator[Site]:
    """Postgres shares the small disk, as it shares the host's under compose."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="surehand-faults-")))
        folder.chmod(0o755)  # Postgres runs as another user.
        (folder / "data").mkdir()
        if own_disk:
            stack.enter_context(small_disk(folder / "data"))
        postgres, redis, options, urls = None, None, (), {}
        if on_postgres:
            stack.callback((postgres := Postgres(inside=folder / "data")).close)
            stack.callback((redis := Redis()).stop)
            options = ("--no-worker",)
            urls = {"database_url": postgres.new_database(), "broker_url": redis.new_database()}
        lab = Lab(folder, *options, lease_seconds=lease_seconds, **urls)
        stack.callback(lab.stop)
        if on_postgres:
            lab.run("worker")
        yield Site(lab, postgres, redis, lease_seconds)
