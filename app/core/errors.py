"""Why a request is turned down. Routes and services raise these; the web layer words them."""

from http import HTTPStatus

from surehand.errors import InputError


class RequestError(InputError):
    status: HTTPStatus


class NotSignedInError(RequestError):
    status = HTTPStatus.UNAUTHORIZED


class ForbiddenError(RequestError):
    status = HTTPStatus.FORBIDDEN


class NotFoundError(RequestError):
    status = HTTPStatus.NOT_FOUND


class ConflictError(RequestError):
    status = HTTPStatus.CONFLICT


class TooLargeError(RequestError):
    status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE


class TooManyError(RequestError):
    status = HTTPStatus.TOO_MANY_REQUESTS

    def __init__(self, message: str, *, retry_after_s: int | None = None) -> None:
        super().__init__(message)
        self.retry_after_s = retry_after_s


class DiskFullError(RequestError):
    status = HTTPStatus.INSUFFICIENT_STORAGE
