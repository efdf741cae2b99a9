"""What an upgrade, a restore or a repair keeps in the data folder, in case it was a mistake.

It holds personal data, and nothing records whose. So any erasure removes all of it.
"""

import shutil
import time
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from app.core.columns import now
from app.core.settings import settings

KEPT_FOR = timedelta(days=30)


def _folder() -> Path:
    return settings().data_dir / "set-aside"


def place_for(reason: str) -> Path:
    return _folder() / f"{reason}-{now():%Y-%m-%dT%H%M%S.%fZ}"


def draft_for(work: str) -> Path:
    """Here, an erasure also reaches what a killed command left."""
    return _folder() / f".{work}"


def set_aside(path: Path, place: Path) -> Path:
    """Move a file out of the store. Deleted, it would be lost if this were the wrong database."""
    target = place / path.relative_to(settings().data_dir)
    target.parent.mkdir(parents=True, exist_ok=True)
    path.replace(target)
    with suppress(OSError):  # Its owner has other files.
        path.parent.rmdir()
    return target


def remove_overdue() -> None:
    for place in _folder().glob("*"):
        with suppress(FileNotFoundError):
            if time.time() - place.stat().st_mtime > KEPT_FOR.total_seconds():
                shutil.rmtree(place, ignore_errors=True)


def remove_all() -> None:
    shutil.rmtree(_folder(), ignore_errors=True)
