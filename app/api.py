"""The API and the pages as one application."""

import json
from typing import Any, NoReturn

from fastapi import APIRouter, FastAPI, Request
from fastapi.middleware.gzip import GZipMiddleware
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

import app.main  # noqa: F401
from app.admin.audit import routes as audit
from app.admin.bin import deletion_routes, routes as the_bin
from app.admin.erasure import routes as erasure
from app.admin.status import public_routes, routes as status
from app.assessment.examples import routes as examples
from app.assessment.exports import routes as exports
from app.assessment.progress import routes as progress
from app.assessment.ratings import routes as ratings
from app.assessment.reports import listing, routes as reports
from app.assessment.skill import routes as skill
from app.core.errors import NotFoundError
from app.core.logs import RequestLog
from app.core.settings import settings
from app.core.web import problems
from app.core.web.headers import ProtectiveHeaders
from app.core.web.hosts import KnownHostsOnly
from app.core.web.pages import serve_pages
from app.glove import routes as recordings
from app.glove.devices import routes as devices
from app.people.accounts import routes as accounts, sign_in_routes as sign_in
from app.people.roster import routes as roster
from app.people.subjects import routes as subjects
from app.sessions import routes as sessions
from app.sessions.comments import routes as comments
from app.sessions.jobs import routes as jobs
from app.sessions.tasks import routes as tasks
from app.sessions.uploads import matching_routes as matching, routes as uploads
from app.training.checkpoints import routes as checkpoints
from app.training.comparisons import routes as comparisons
from app.training.datasets import routes as datasets
from app.training.pretraining import routes as pretraining
from app.training.refinements import routes as refinements
from app.training.review import routes as review
from app.video import routes as videos
from app.video.alignment import routes as alignment
from app.video.cameras import routes as cameras
from app.video.copies import routes as copies
from app.video.detectors import routes as detectors
from surehand import __version__

_MAX_JSON_BYTES = 1_000_000
_ROUTES = (
    *(public_routes, sign_in, accounts, subjects, roster),
    *(tasks, sessions, comments, uploads, matching, jobs),
    *(recordings, devices),
    *(videos, copies, alignment, cameras, detectors),
    *(refinements, review, datasets, checkpoints, pretraining, comparisons),
    *(listing, reports, examples, ratings, skill, progress, exports),
    *(deletion_routes, the_bin, erasure, audit, status),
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


if __name__ == "__main__":
    # The frontend's client is generated from this.
    print(json.dumps(create_application().openapi(), indent=1))
