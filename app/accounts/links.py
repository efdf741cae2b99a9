"""Links that carry a secret. It rides in the fragment, which no server or proxy logs."""

from app.accounts import credentials
from app.accounts.models import Account, CredentialKind
from app.database import Db
from app.settings import settings

_PAGES: dict[CredentialKind, str] = {
    "setup_link": "set-up",
    "password_link": "choose-password",
    "demo_link": "demo",
}


def new_link(db: Db, kind: CredentialKind, account: Account | None, *, base_url: str) -> str:
    base = str(settings().public_url or base_url).rstrip("/")
    return f"{base}/{_PAGES[kind]}#{credentials.reissue(db, kind, account)}"
