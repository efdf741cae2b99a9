"""Who sent a request. Routes ask for a `Caller`, or for `Staff` or an `Admin`."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from app.core.database import Db
from app.core.errors import ForbiddenError, NotSignedInError
from app.core.settings import settings
from app.core.web.transaction import RequestDb
from app.people import credentials
from app.people.models import Account, CredentialKind

_bearer = HTTPBearer(auto_error=False, description="An API token")


def cookie_name() -> str:
    # Cookies ignore the port, and a demo may run beside the real lab.
    return "surehand_demo" if settings().demo else "surehand"


@dataclass(frozen=True)
class Proof:
    kind: CredentialKind
    secret: str

    def account(self, db: Db) -> Account:
        credential = credentials.look_up(db, self.kind, self.secret)
        if credential is None or credential.account is None or not credential.account.active:
            raise NotSignedInError("This sign-in or token has expired or been revoked.")
        return credential.account


async def _proof(
    request: Request, bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
) -> Proof:
    if bearer:
        return Proof("token", bearer.credentials)
    secret = request.cookies.get(cookie_name())
    if not secret:
        raise NotSignedInError("Sign in, or send an API token as `Authorization: Bearer TOKEN`.")
    # Another site can make a browser send the cookie, but not this header, as CORS is off.
    if request.method not in {"GET", "HEAD"} and "X-Requested-With" not in request.headers:
        raise ForbiddenError("A change made with a cookie needs an X-Requested-With header.")
    return Proof("browser", secret)


CallerProof = Annotated[Proof, Depends(_proof)]


def _caller(db: RequestDb, proof: CallerProof) -> Account:
    return proof.account(db)


Caller = Annotated[Account, Depends(_caller)]


async def _staff(caller: Caller) -> Account:
    if not caller.is_staff:
        raise ForbiddenError("Only educators and admins may do this.")
    return caller


async def _admin(caller: Caller) -> Account:
    if caller.role != "admin":
        raise ForbiddenError("Only admins may do this.")
    return caller


Staff = Annotated[Account, Depends(_staff)]
Admin = Annotated[Account, Depends(_admin)]
staff_only = [Depends(_staff)]
signed_in = [Depends(_caller)]
