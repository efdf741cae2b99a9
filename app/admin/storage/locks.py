"""Locks on folders, which the system releases when their holder dies."""

import fcntl
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from app.core.settings import settings
from surehand.errors import InputError


@contextmanager
def holding(folder: Path, *, alone: bool, refusal: str) -> Iterator[None]:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with (folder / ".lock").open("a+") as file:
        try:
            fcntl.flock(file, (fcntl.LOCK_EX if alone else fcntl.LOCK_SH) | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(refusal) from None
        yield


def lab_in_use() -> AbstractContextManager[None]:
    refusal = "A backup is being restored into this lab. Wait until that has ended."
    return holding(settings().data_dir, alone=False, refusal=refusal)


def lab_stopped() -> AbstractContextManager[None]:
    refusal = f"The lab in {settings().data_dir} is in use. Stop its servers and workers first."
    return holding(settings().data_dir, alone=True, refusal=refusal)
