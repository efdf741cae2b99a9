"""Why a request is turned down. Routes and services raise these; the web layer words them."""

from http import HTTPStatus

from surehand.errors import InputError


class RefusalError(InputError):
    status: HTTPStatus


class NotSignedInError(RefusalError):
    status = HTTPStatus.UNAUTHORIZED


class ForbiddenError(RefusalError):
    status = HTTPStatus.FORBIDDEN


class NotFoundError(RefusalError):
    status = HTTPStatus.NOT_FOUND


class ConflictError(RefusalError):
    status = HTTPStatus.CONFLICT


class TooLargeError(RefusalError):
    status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE


class TooManyError(RefusalError):
    status = HTTPStatus.TOO_MANY_REQUESTS

    def __init__(self, message: str, *, retry_after_s: int | None = None) -> None:
        super().__init__(message)
        self.retry_after_s = retry_after_s


class DiskFullError(RefusalError):
    status = HTTPStatus.INSUFFICIENT_STORAGE
