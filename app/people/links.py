"""Links that carry a secret. It rides in the fragment, which no server or proxy logs."""

from app.core.database import Db
from app.core.settings import settings
from app.people import credentials
from app.people.models import Account, CredentialKind

_PAGES: dict[CredentialKind, str] = {
    "setup_link": "set-up",
    "password_link": "choose-password",
    "demo_link": "demo",
}


def new_link(db: Db, kind: CredentialKind, account: Account | None, *, base_url: str) -> str:
    return link_with(kind, credentials.reissue(db, kind, account), base_url=base_url)


def link_with(kind: CredentialKind, secret: str, *, base_url: str) -> str:
    return public_url(f"{_PAGES[kind]}#{secret}", base_url=base_url)


def public_url(page: str, *, base_url: str) -> str:
    """`base_url` is how the caller reached the server, which serves if no address is set."""
    return f"{str(settings().public_url or base_url).rstrip('/')}/{page}"
