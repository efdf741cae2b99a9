"""Which names this server answers to.

In DNS rebinding, a stranger's page points its own name at this server, and so reaches it from
inside the hospital's network. That takes a name which the stranger can register.
"""

from fnmatch import fnmatchcase
from ipaddress import ip_address

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from app.core.settings import settings
from app.core.web.problems import problem

_NOT_FOR_SALE = ("*.localhost", "*.local", "*.internal")


def is_ours(host: str) -> bool:
    name = host.lower().removesuffix(".")
    public_url = settings().public_url
    patterns = (*_NOT_FOR_SALE, *settings().allowed_hosts)
    return (
        _is_address(name)
        or "." not in host
        or (public_url is not None and name == public_url.host)
        or any(fnmatchcase(name, pattern) for pattern in patterns)
    )


def _is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


class KnownHostsOnly:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self.app
        if scope["type"] == "http" and not is_ours(host := _host(scope)):
            answer = problem(
                400,
                f"This server does not answer to the name {host}. If it should, put that address "
                "in SUREHAND_PUBLIC_URL, or add the name to SUREHAND_ALLOWED_HOSTS.",
            )
        await answer(scope, receive, send)


def _host(scope: Scope) -> str:
    # Not the request's URL, which shows the server's own address in place of an odd name.
    given = HTTPConnection(scope).headers.get("host", "")
    name, colon, port = given.rpartition(":")
    return (name if colon and port.isdecimal() else given).strip("[]")
