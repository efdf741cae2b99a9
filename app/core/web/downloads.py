"""Replies that are files."""

from pathlib import Path
from typing import Any
from urllib.parse import quote

from fastapi import Response
from fastapi.responses import FileResponse

_MEDIA_TYPES = {
    "csv": "text/csv",
    "jpeg": "image/jpeg",
    "pdf": "application/pdf",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def route_options(extension: str) -> dict[str, Any]:
    """What a route that replies with such a file must declare."""
    content = {_MEDIA_TYPES[extension]: {"schema": {"type": "string", "format": "binary"}}}
    return {"response_class": Response, "responses": {200: {"content": content}}}


def named(name: str, content: bytes) -> Response:
    encoded = quote(name, safe="")
    parameter = f'filename="{name}"' if encoded == name else f"filename*=utf-8''{encoded}"
    return Response(
        content,
        media_type=_MEDIA_TYPES[name.rpartition(".")[2]],
        headers={"Content-Disposition": f"attachment; {parameter}"},
    )


def original(path: Path, *, name: str) -> FileResponse:
    """Always a download, so that no uploaded file can run as a page of this site."""
    return FileResponse(path, filename=name, media_type="application/octet-stream")
