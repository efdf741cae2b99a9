"""Room on the data folder's disk. Uploads stop first, then jobs, so that the database goes on."""

import shutil

from app.core.errors import DiskFullError
from app.core.settings import settings

_KEPT_FROM_UPLOADS = 100 * 10**6
_KEPT_FROM_JOBS = 20 * 10**6


def check_room(name: str, size: int) -> None:
    if _free() - size < _KEPT_FROM_UPLOADS:
        raise DiskFullError(
            f"The server's disk has no room for {name}. Free some space, then try again."
        )


def is_full() -> bool:
    return _free() < _KEPT_FROM_JOBS


def _free() -> int:
    return shutil.disk_usage(settings().data_dir).free
