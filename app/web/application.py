"""The API and the pages as one application."""

from typing import Any, NoReturn

from fastapi import APIRouter, FastAPI, Request
from fastapi.middleware.gzip import GZipMiddleware
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

import app.tables  # noqa: F401
from app.accounts import routes as accounts, sign_in_routes as sign_in
from app.alignment import routes as alignment
from app.audit import routes as audit
from app.bin import routes as the_bin
from app.cameras import routes as cameras
from app.checkpoints import routes as checkpoints
from app.comments import routes as comments
from app.comparisons import routes as comparisons
from app.datasets import routes as datasets
from app.detectors import routes as detectors
from app.devices import routes as devices
from app.erasure import routes as erasure
from app.exports import routes as exports
from app.jobs import routes as jobs
from app.logs import RequestLog
from app.operations import routes as operations
from app.pretraining import routes as pretraining
from app.progress import routes as progress
from app.ratings import routes as ratings
from app.recordings import routes as recordings
from app.refinements import routes as refinements
from app.refusals import NotFoundError
from app.reports import routes as reports
from app.review import routes as review
from app.roster import routes as roster
from app.sessions import routes as sessions
from app.settings import settings
from app.skill import routes as skill
from app.subjects import routes as subjects
from app.tasks import routes as tasks
from app.uploads import matching_routes as matching, routes as uploads
from app.videos import picture_routes as pictures, routes as videos
from app.web import problems, status
from app.web.headers import ProtectiveHeaders
from app.web.hosts import KnownHostsOnly
from app.web.pages import serve_pages
from surehand import __version__

_MAX_JSON_BYTES = 1_000_000
_ROUTES = (
    *(status, sign_in, accounts, subjects, tasks, sessions, uploads, devices, recordings),
    *(videos, ratings, reports, skill, detectors, refinements, review, jobs),
    *(cameras, pictures, alignment, operations),
    *(datasets, checkpoints, pretraining, comparisons),
    *(comments, progress, the_bin, erasure, audit, roster, matching, exports),
)
_PROBLEM: dict[str, Any] = {
    "description": "A problem document",
    "content": {problems.MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}},
}


def _no_such_route(_request: Request) -> NoReturn:
    raise NotFoundError("The API has nothing to GET here. /openapi.json lists its routes.")


def create_application() -> FastAPI:
    application = FastAPI(
        title="Surehand",
        version=__version__,
        docs_url=None,  # The stock pages load their scripts from the internet.
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
        max_body_size=_MAX_JSON_BYTES,
    )
    api = APIRouter(prefix="/api/v1", responses={"default": _PROBLEM})
    for module in _ROUTES:
        api.include_router(module.router)
    application.include_router(api)
    # Without this, a mistyped API path would be answered with the pages.
    application.add_route("/api/{path:path}", _no_such_route)
    serve_pages(application)
    application.add_middleware(GZipMiddleware, compresslevel=3)
    application.add_middleware(KnownHostsOnly)
    application.add_middleware(ProtectiveHeaders)
    proxies = ["127.0.0.1", "::1", *map(str, settings().trusted_proxies)]
    application.add_middleware(ProxyHeadersMiddleware, trusted_hosts=proxies)
    application.add_middleware(RequestLog)
    problems.answer_errors_as_problems(application)
    return application
