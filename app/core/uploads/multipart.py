"""A file sent whole, as the multipart field `file` of one request."""

import shutil
from collections.abc import AsyncIterator, Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any, BinaryIO
from uuid import uuid4

from fastapi import Depends, Request
from pydantic import ByteSize
from starlette.datastructures import UploadFile

from app.core.database import release
from app.core.files import disk, store
from app.core.uploads.receiving import pass_over
from app.core.uploads.service import ReceivedFile, check_size
from app.core.web.transaction import RequestDb
from surehand.errors import InputError

_FORM_OVERHEAD = 100_000
_FORM = {
    "type": "object",
    "required": ["file"],
    "properties": {"file": {"type": "string", "format": "binary"}},
}


def route_options(limit: ByteSize) -> dict[str, Any]:
    """What a route that takes a `sent_file` must declare."""
    return {
        "max_body_size": limit + _FORM_OVERHEAD,
        "openapi_extra": {
            "requestBody": {"required": True, "content": {"multipart/form-data": {"schema": _FORM}}}
        },
    }


def sent_file(limit: ByteSize) -> Callable[..., AsyncIterator[ReceivedFile]]:
    """A dependency, to be declared after those that check the caller.

    A declared UploadFile would be written to disk before anyone had asked who sent it.
    """

    async def receive(
        request: Request, _: Annotated[None, Depends(_release_connection)]
    ) -> AsyncIterator[ReceivedFile]:
        async with request.form(max_files=1, max_fields=0) as form:
            sent = form.get("file")
            if not isinstance(sent, UploadFile) or not sent.filename:
                raise InputError("Send the file as the multipart field `file`.")
            name, size = sent.filename.replace("\0", "")[-255:], sent.size or 0
            check_size(name, size, limit)
            with store.draft() as path:
                await pass_over(size, partial(_copy, sent.file, path, name, size))
                yield ReceivedFile(uuid4(), name, path)

    return receive


def _release_connection(db: RequestDb) -> None:
    release(db)


def _copy(source: BinaryIO, path: Path, name: str, size: int) -> None:
    disk.check_room(name, size)
    with path.open("wb") as file:
        shutil.copyfileobj(source, file)
    store.seal(path)
