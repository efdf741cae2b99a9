"""Logs, as text or JSON, that hold no secret and no personal data.

Code logs through the standard library, and gives its fields as `extra`.
"""

import logging
import os
import sys
import time
import traceback
from collections.abc import Iterator, Mapping
from http import HTTPStatus
from uuid import uuid4

import structlog
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from structlog.typing import EventDict, Processor

from app.core.settings import settings

log = logging.getLogger(__name__)


def start_logging() -> None:
    as_json = settings().log_format == "json"
    renderer: Processor = (
        structlog.processors.JSONRenderer()
        if as_json
        else structlog.dev.ConsoleRenderer(colors=False, sort_keys=False, pad_event_to=0)
    )
    handler = logging.StreamHandler()
    handler.addFilter(_mute_errors_in_arguments)
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            processor=renderer,
            foreign_pre_chain=[
                structlog.processors.TimeStamper("iso"),
                structlog.stdlib.add_log_level,
                structlog.stdlib.add_logger_name,
                structlog.stdlib.ExtraAdder(),
                structlog.contextvars.merge_contextvars,
                _without_private_parts,
            ],
        )
    )
    # Below this level, libraries log statements, addresses and the contents of messages.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    # A line for each request would push the set-up link off the screen.
    watched = sys.stderr.isatty() and "log_level" not in settings().model_fields_set
    for ours in ("app", "workers"):
        logging.getLogger(ours).setLevel("WARNING" if watched else settings().log_level.upper())


def _name(error: BaseException) -> str:
    """The kind of error and its code. Its message may quote a name, a file or a row."""
    code = getattr(error, "sqlstate", None) or getattr(error, "sqlite_errorname", None)
    if isinstance(error, OSError) and error.errno:
        code = os.strerror(error.errno)
    kind = f"{type(error).__module__}.{type(error).__qualname__}".removeprefix("builtins.")
    return f"{kind}: {code}" if code else kind


def _mute_errors_in_arguments(record: logging.LogRecord) -> bool:
    if isinstance(record.msg, BaseException):
        record.msg = _name(record.msg)
    if isinstance(record.args, tuple):
        record.args = tuple(_name(a) if isinstance(a, BaseException) else a for a in record.args)
    elif isinstance(record.args, Mapping) and "exc" in record.args:
        record.args = {**record.args, "exc": "see below"}  # Celery has made it text already.
    return True


def _without_private_parts(_logger: object, _level: str, event: EventDict) -> EventDict:
    event.pop("data", None)  # Celery's copy of the error's message.
    if (caught := event.pop("exc_info", None)) and caught[1]:
        event["exception"] = "".join(_trace(caught[1], set())).rstrip()
    return event


def _trace(error: BaseException, seen: set[int]) -> Iterator[str]:
    seen.add(id(error))
    members = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    for cause in (error.__cause__ or error.__context__, *members):
        if cause and id(cause) not in seen:
            yield from _trace(cause, seen)
    yield "Traceback (most recent call last):\n"
    yield from traceback.format_tb(error.__traceback__)
    yield f"{_name(error)}\n"


class RequestLog:
    """A line for each request, under an id that the reply gives as `X-Request-Id`.

    It names the route's template, since a path may hold a secret and a query someone's name.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        request_id, started = uuid4().hex[:16], time.monotonic()
        status: int = HTTPStatus.INTERNAL_SERVER_ERROR.value
        # Left bound, for uvicorn to log an error under. Each request is a task with its own copy.
        structlog.contextvars.bind_contextvars(request_id=request_id)

        async def send_with_id(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = int(message["status"])
                MutableHeaders(scope=message)["X-Request-Id"] = request_id
            await send(message)

        try:
            await self.app(scope, receive, send_with_id)
        finally:
            route = getattr(scope.get("route"), "path", None)
            fields = {
                "method": scope["method"],
                "route": route,
                "status": status,
                "duration_ms": round(1000 * (time.monotonic() - started)),
            }
            log.log(_level_of(route, status), "request", extra=fields)


def _level_of(route: str | None, status: int) -> int:
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return logging.ERROR
    # A container is asked for its health every few seconds.
    return logging.DEBUG if route == "/health" else logging.INFO
