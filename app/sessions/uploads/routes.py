"""Resumable uploads by tus 1.0, with its creation and termination extensions (tus.io)."""

from base64 import b64decode
from typing import Annotated, Literal
from uuid import UUID

import anyio
from fastapi import APIRouter, Depends, Header, Request, Response
from pydantic import TypeAdapter

from app.core.database import release
from app.core.queries import find
from app.core.schemas import Name
from app.core.uploads import receiving, service
from app.core.uploads.models import Upload
from app.core.web.transaction import RequestDb
from app.people.callers import Caller
from surehand.errors import InputError

_name = TypeAdapter(Name)


async def _speak_tus(
    response: Response, tus_resumable: Annotated[Literal["1.0.0"], Header()]
) -> None:
    response.headers["Tus-Resumable"] = tus_resumable


def _own_upload(db: RequestDb, caller: Caller, upload_id: UUID) -> Upload:
    return find(db, service.uploads_of(caller), upload_id)


OwnUpload = Annotated[Upload, Depends(_own_upload)]
router = APIRouter(prefix="/uploads", tags=["uploads"], dependencies=[Depends(_speak_tus)])


@router.post("", status_code=201, response_class=Response)
def begin_upload(
    db: RequestDb,
    caller: Caller,
    request: Request,
    response: Response,
    upload_length: Annotated[int, Header(ge=0)],
    upload_metadata: Annotated[str, Header(description="`filename`, a space, and it in base64")],
) -> None:
    """`Location` ends in the upload's id. Once the file is whole, attach it to a session."""
    upload = service.begin(db, name=_file_name(upload_metadata), size=upload_length, by=caller)
    response.headers["Location"] = f"{request.url.path}/{upload.id}"


def _file_name(metadata: str) -> str:
    pairs = dict(pair.strip().partition(" ")[::2] for pair in metadata.split(","))
    try:
        return _name.validate_python(b64decode(pairs["filename"]).decode())
    except (KeyError, ValueError):
        raise InputError(
            "Upload-Metadata needs `filename`: up to 255 characters, as UTF-8 in base64."
        ) from None


@router.head("/{upload_id}", response_class=Response, status_code=200)
def read_upload_offset(upload: OwnUpload, response: Response) -> None:
    response.headers["Upload-Offset"] = str(upload.received)
    response.headers["Upload-Length"] = str(upload.size)


@router.patch("/{upload_id}", status_code=204, max_body_size=2**62)
async def continue_upload(
    db: RequestDb,
    upload: OwnUpload,
    request: Request,
    response: Response,
    upload_offset: Annotated[int, Header(ge=0)],
) -> None:
    """The body is the file from `Upload-Offset` on. What arrives is kept if the line drops."""
    await anyio.to_thread.run_sync(release, db)
    reached = await receiving.receive(upload, request.stream(), offset=upload_offset)
    response.headers["Upload-Offset"] = str(reached)


@router.delete("/{upload_id}", status_code=204)
def abandon_upload(db: RequestDb, upload: OwnUpload) -> None:
    service.drop(db, upload)
