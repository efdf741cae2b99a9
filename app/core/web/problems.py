"""Errors as RFC 9457 problem documents."""

import errno
from collections.abc import Mapping
from http import HTTPStatus

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import Response
from sqlalchemy.exc import IntegrityError, OperationalError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from app.core.errors import RequestError, TooManyError
from app.core.schemas import Output
from surehand.errors import InputError

MEDIA_TYPE = "application/problem+json"


class FieldProblem(Output):
    field: str
    message: str


class Problem(Output):
    type: str = "about:blank"
    title: str
    status: int
    detail: str
    errors: list[FieldProblem] = []  # noqa: RUF012


def problem(
    status: int,
    detail: str,
    errors: list[FieldProblem] | None = None,
    headers: Mapping[str, str] | None = None,
) -> Response:
    title = HTTPStatus(status).phrase
    body = Problem(title=title, status=status, detail=detail, errors=errors or [])
    if status == HTTPStatus.UNAUTHORIZED:
        headers = {"WWW-Authenticate": "Bearer"}
    return Response(body.model_dump_json(), status, headers, MEDIA_TYPE)


def _answer(_request: Request, error: Exception) -> Response:
    match error:
        case TooManyError(retry_after_s=int(seconds)):
            return problem(error.status, str(error), headers={"Retry-After": str(seconds)})
        case RequestError():
            return problem(error.status, str(error))
        case InputError():
            return problem(422, str(error))
        case RequestValidationError():
            fields = [
                FieldProblem(field=".".join(map(str, e["loc"][1:] or e["loc"])), message=e["msg"])
                for e in error.errors()
            ]
            return problem(422, " ".join(f"{f.field}: {f.message}." for f in fields), fields)
        case HTTPException():
            return problem(error.status_code, error.detail, headers=error.headers)
        case ClientDisconnect():
            return problem(400, "The connection closed before the whole request arrived.")
        case IntegrityError():
            return problem(409, "Someone changed this at the same moment. Reload and try again.")
        case OperationalError():
            return problem(503, "The database cannot be used at the moment. Try again shortly.")
        case OSError(errno=errno.ENOSPC):
            return problem(507, "The server's disk is full. Free some space and try again.")
    return problem(500, "Something went wrong on the server. Its log has the details.")


def _answer_and_hang_up(request: Request, error: Exception) -> Response:
    """uvicorn closes the connection after an error, so the client must not send more on it."""
    response = _answer(request, error)
    response.headers["Connection"] = "close"
    return response


def answer_errors_as_problems(app: FastAPI) -> None:
    expected = (InputError, RequestValidationError, HTTPException, ClientDisconnect, IntegrityError)
    for kind in expected:
        app.add_exception_handler(kind, _answer)
    # Starlette raises again, and so logs, whatever reaches this handler.
    app.add_exception_handler(Exception, _answer_and_hang_up)
