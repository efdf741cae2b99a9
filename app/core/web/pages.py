"""The built pages: one document for every address, and the files that it loads."""

from pathlib import Path, PurePosixPath

from fastapi import FastAPI, Request
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles

from app.core.errors import NotFoundError

PAGES = Path(__file__).parents[2] / "static"
_NONCE_MARK = "__STYLE_NONCE__"


def _document(request: Request) -> HTMLResponse:
    if PurePosixPath(request.path_params["path"]).suffix not in {"", ".html"}:
        raise NotFoundError("There is no such file.")
    document = (PAGES / "index.html").read_text()
    return HTMLResponse(document.replace(_NONCE_MARK, request.state.style_nonce))


def serve_pages(application: FastAPI) -> None:
    """Call it last, since it answers every address that is still free."""
    application.mount("/assets", StaticFiles(directory=PAGES / "assets", check_dir=False))
    application.add_route("/{path:path}", _document)
