"""Postgres and Redis of the tests' own, on free loopback ports."""

import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import psycopg
import pytest
import redis


def wait_until(check, *, seconds=120, ignoring=()):
    """Poll until `check` gives something true, and return that."""
    started = time.monotonic()
    while True:
        try:
            if found := check():
                return found
        except ignoring:
            pass
        waited = time.monotonic() - started
        assert waited < seconds, f"still waiting after {seconds} s"
        time.sleep(min(0.1 + waited / 20, 0.5))  # Asking takes the processor from the work.


def _find(name):
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    return shutil.which(name) or (debian and str(debian[-1]))


def program(name):
    return _find(name) or pytest.skip(f"{name} is not installed")


def usual_database():
    return "postgres" if all(map(_find, ("initdb", "redis-server"))) else "sqlite"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Postgres:
    def __init__(self, inside=None):
        initdb = program("initdb")
        self.folder = tempfile.mkdtemp(prefix="surehand-postgres-", dir=inside)
        self.port = free_port()
        self._numbers = itertools.count()
        # Postgres refuses to run as root.
        self._as = {"cwd": self.folder, "user": "postgres" if os.geteuid() == 0 else None}
        if self._as["user"]:
            shutil.chown(self.folder, "postgres")
        options = ["--auth=trust", "--username=lab", "--encoding=UTF8", "--no-sync"]
        subprocess.run([initdb, "-D", ".", *options], check=True, capture_output=True, **self._as)
        self.start()

    def start(self):
        self.process = subprocess.Popen(
            [program("postgres"), "-D", ".", "-F", "-h127.0.0.1", f"-p{self.port}", "-k", ""],
            stderr=subprocess.DEVNULL,
            **self._as,
        )
        wait_until(lambda: self._run("SELECT 1"), ignoring=psycopg.OperationalError)

    def start_if_dead(self):
        def answers():
            if self.process.poll() is not None:
                self.start()
            return self._run("SELECT 1")

        wait_until(answers, ignoring=psycopg.OperationalError)

    def stop(self, *, crash=False):
        self.process.send_signal(signal.SIGQUIT if crash else signal.SIGINT)
        self.process.wait()

    def close(self):
        self.stop(crash=True)  # Nothing needs saving.
        shutil.rmtree(self.folder)

    def new_database(self, copy_of="template1"):
        """Its URL. `copy_of` is the name or URL of another."""
        name = f"lab{next(self._numbers)}"
        self._run(f"CREATE DATABASE {name} TEMPLATE {copy_of.rpartition('/')[2]}")
        return self._url(name)

    def _url(self, database):
        return f"postgresql://lab@127.0.0.1:{self.port}/{database}"

    def _run(self, statement):
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            return connection.execute(statement).statusmessage


class Redis:
    def __init__(self):
        self.port = free_port()
        self._numbers = itertools.count()
        self.start()

    def start(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--databases", "200"]
        self.process = subprocess.Popen(
            [program("redis-server"), *options, "--save", ""], stdout=subprocess.DEVNULL
        )
        wait_until(redis.Redis("127.0.0.1", self.port).ping, ignoring=redis.ConnectionError)

    def stop(self):
        self.process.kill()
        self.process.wait()

    def new_database(self):
        return f"redis://127.0.0.1:{self.port}/{next(self._numbers)}"
