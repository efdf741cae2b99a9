"""Copies of personal data that stay in the data folder, outside the database and the store.

Nothing records whose data they hold, so any erasure removes them all.
"""

import shutil
from pathlib import Path

from app.settings import settings

_SET_ASIDE = "set-aside"


def set_aside(path: Path) -> Path:
    """Move a file out of the store. Deleted, it would be lost if this were the wrong database."""
    place = settings().folder(_SET_ASIDE) / path.relative_to(settings().folder("files"))
    place.parent.mkdir(parents=True, exist_ok=True)
    return path.replace(place)


def remove_all() -> None:
    shutil.rmtree(settings().data_dir / _SET_ASIDE, ignore_errors=True)
