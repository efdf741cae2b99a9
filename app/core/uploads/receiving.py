"""Writing what arrives to disk, in few enough threads that pages are served meanwhile."""

import os
from collections.abc import AsyncIterable, Callable
from contextlib import suppress
from functools import partial
from typing import BinaryIO

import anyio

from app.core.errors import ConflictError, TooLargeError
from app.core.files import disk, store
from app.core.uploads.models import Upload

# A sender is not read from while it waits here, so these also bound the event loop's work.
_WRITERS = anyio.CapacityLimiter(2)
_FLUSHERS = anyio.CapacityLimiter(4)
_LARGE_READERS = anyio.CapacityLimiter(max(1, (os.cpu_count() or 1) // 2))
_LARGE = 16 * 10**6


async def pass_over(size: int, work: Callable[[], object]) -> None:
    """Read a whole file. Large ones get half of the cores, and small ones never wait for them."""
    await anyio.to_thread.run_sync(work, limiter=_LARGE_READERS if size > _LARGE else _FLUSHERS)


async def receive(upload: Upload, chunks: AsyncIterable[bytes], *, offset: int) -> int:
    """Write the file from `offset` on, and return how far it has safely come."""
    with await anyio.to_thread.run_sync(_open, upload, offset, limiter=_WRITERS) as file:
        async for chunk in chunks:
            await anyio.to_thread.run_sync(_write, upload, file, chunk, offset, limiter=_WRITERS)
            offset += len(chunk)
        await anyio.to_thread.run_sync(os.fsync, file.fileno(), limiter=_FLUSHERS)
    if offset == upload.size:
        with suppress(FileNotFoundError):  # A retry of this request has attached it already.
            await pass_over(upload.size, partial(store.seal, upload.path))
    return offset


def _open(upload: Upload, offset: int) -> BinaryIO:
    if offset > (received := upload.received):
        raise ConflictError(f"The server has {received} bytes. Continue from there.")
    return os.fdopen(os.open(upload.path, os.O_RDWR | os.O_CREAT, 0o666), "r+b")


def _write(upload: Upload, file: BinaryIO, chunk: bytes, offset: int) -> None:
    """Each byte goes to its own place, and only if that is still empty.

    So a stalled request that wakes after its retry needs no lock, which the retry would have to
    wait for, and cannot alter a file that has since become an original.
    """
    if offset + len(chunk) > upload.size:
        raise TooLargeError(f"More was sent than the {upload.size} bytes announced.")
    start = file.seek(max(offset, os.fstat(file.fileno()).st_size))
    if new := chunk[start - offset :]:
        disk.check_room(upload.name, len(new))
        file.write(new)
        file.flush()
