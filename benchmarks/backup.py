"""Seconds and memory to back up, check and restore: python -m benchmarks.backup [GIGABYTES]

The lab has 20,000 audit events and 200 small files for each gigabyte, which is in two large files.
A child starts with this process's memory, so the figure for memory is an upper bound.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from uuid import uuid4

from sqlalchemy import insert

import app.main  # noqa: F401
from app.admin.backup.migrate import migrate
from app.core.audit.models import AuditEvent
from app.core.database import transaction
from app.core.files import store
from tests.support.lab import SUREHAND
from tests.support.services import Postgres


def fill(gigabytes: float) -> None:
    migrate()
    block = os.urandom(50_000)
    for blocks in [round(10_000 * gigabytes)] * 2 + [1] * round(200 * gigabytes):
        with store.draft() as path, transaction() as db:
            with path.open("wb") as file:
                file.writelines([block] * blocks)
            db.add(store.keep(path, owner_id=uuid4()))
    events = [{"action": "session.rated", "target_id": uuid4()}] * round(20_000 * gigabytes)
    with transaction() as db:
        db.execute(insert(AuditEvent), events)


def measure(label: str, *arguments: object, **variables: str) -> None:
    started = time.perf_counter()
    command = [*SUREHAND, *map(str, arguments)]
    process = subprocess.Popen(command, env=os.environ | variables, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    print(f"{label:28} {time.perf_counter() - started:6.1f} s {usage.ru_maxrss / 1000:5.0f} MB")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        backups, grown = Path(folder, "backups"), ("--data-dir", Path(folder, "grown"))
        os.environ["SUREHAND_DATA_DIR"] = f"{folder}/data"
        fill(float(sys.argv[1]) if sys.argv[1:] else 1)
        measure("The first backup", "backup", backups)
        measure("The next backup", "backup", backups)
        measure("Check", "check")
        postgres = Postgres()
        try:
            url = postgres.new_database()
            measure("Restore into Postgres", "restore", backups, *grown, SUREHAND_DATABASE_URL=url)
            measure("Back up from Postgres", "backup", backups, *grown, SUREHAND_DATABASE_URL=url)
        finally:
            postgres.close()


if __name__ == "__main__":
    main()
