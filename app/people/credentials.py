"""Cookies, API tokens and links: random secrets that stand for an account."""

import hashlib
import secrets
from datetime import timedelta

from sqlalchemy import ColumnElement, delete, or_, select

from app.core.columns import now
from app.core.database import Db
from app.core.errors import NotSignedInError
from app.core.queries import add
from app.people.models import Account, Credential, CredentialKind
from app.people.rate_limits import Limit, counting_failure

LIFETIMES: dict[CredentialKind, timedelta] = {
    "browser": timedelta(days=14),
    "known_browser": timedelta(days=365),
    "setup_link": timedelta(days=7),
    "password_link": timedelta(days=7),
    "demo_link": timedelta(days=7),
}
_WRONG_LINKS = Limit("wrong links from this network", most=100, minutes=5)
_SPENT_LINK = "This link has expired or has been used. Ask for a new one."


def issue(
    db: Db,
    kind: CredentialKind,
    account: Account | None,
    *,
    name: str = "",
    lifetime: timedelta | None = None,
) -> tuple[Credential, str]:
    """The new credential and its secret, which cannot be shown again."""
    secret = secrets.token_urlsafe(32)
    lifetime = lifetime or LIFETIMES.get(kind)
    expiry = now() + lifetime if lifetime else None
    credential = Credential(
        account=account, kind=kind, name=name, secret_hash=_hash(secret), expires_at=expiry
    )
    return add(db, credential), secret


def reissue(db: Db, kind: CredentialKind, account: Account | None) -> str:
    """A secret that replaces every earlier one of its kind."""
    revoke_all(db, kind, account)
    return issue(db, kind, account)[1]


def revoke_all(db: Db, kind: CredentialKind, account: Account | None) -> None:
    db.execute(delete(Credential).where(Credential.kind == kind, Credential.account == account))


def revoke_every_kind(db: Db, account: Account) -> None:
    # A demo's links are its only way in, and are printed just once.
    theirs = Credential.account == account
    db.execute(delete(Credential).where(theirs, Credential.kind != "demo_link"))


def revoke(db: Db, kind: CredentialKind, secret: str) -> None:
    db.execute(delete(Credential).where(_matches(kind, secret)))


def look_up(db: Db, kind: CredentialKind, secret: str) -> Credential | None:
    live = or_(Credential.expires_at.is_(None), Credential.expires_at > now())
    return db.scalar(select(Credential).where(_matches(kind, secret), live))


def check_link(db: Db, kind: CredentialKind, secret: str, *, client: str) -> Credential:
    with counting_failure((_WRONG_LINKS, client)):
        link = look_up(db, kind, secret)
        if link is None or (link.account and not link.account.active):
            raise NotSignedInError(_SPENT_LINK)
    return link


def holder_of_link(db: Db, kind: CredentialKind, secret: str, *, client: str) -> Account:
    account = check_link(db, kind, secret, client=client).account
    assert account is not None, "only the set-up link belongs to no account"
    return account


def spend_link(db: Db, kind: CredentialKind, secret: str) -> None:
    """Use up a link. Of two requests that race for it, one is refused."""
    spending = delete(Credential).where(_matches(kind, secret), Credential.expires_at > now())
    if db.scalar(spending.returning(Credential.id)) is None:
        raise NotSignedInError(_SPENT_LINK)


def _matches(kind: CredentialKind, secret: str) -> ColumnElement[bool]:
    return (Credential.kind == kind) & (Credential.secret_hash == _hash(secret))


def _hash(secret: str) -> str:
    # 256 random bits cannot be guessed, so a slow password hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()
