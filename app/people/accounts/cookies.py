"""A browser's two cookies: its sign-in, and a mark that it has known the password."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request, Response

from app.core.audit import service as audit
from app.core.web.headers import over_https
from app.core.web.transaction import RequestDb
from app.people import credentials
from app.people.accounts.schemas import AccountOutput
from app.people.callers import cookie_name
from app.people.models import Account, CredentialKind


def _mark_name() -> str:
    return f"{cookie_name()}_known"


@dataclass
class _Browser:
    db: RequestDb
    request: Request
    response: Response

    @property
    def mark(self) -> str:
        return self.request.cookies.get(_mark_name(), "")

    def sign_in(self, account: Account) -> AccountOutput:
        credentials.revoke(self.db, "browser", self.request.cookies.get(cookie_name(), ""))
        credentials.revoke(self.db, "known_browser", self.mark)
        self._give(cookie_name(), "browser", account)
        self._give(_mark_name(), "known_browser", account)
        audit.record(self.db, account, "signed_in", account)
        return AccountOutput.model_validate(account)

    def sign_out(self, secret: str) -> None:
        credential = credentials.look_up(self.db, "browser", secret)
        if credential and credential.account:
            audit.record(self.db, credential.account, "signed_out", credential.account)
        credentials.revoke(self.db, "browser", secret)
        self.response.delete_cookie(cookie_name())

    def _give(self, name: str, kind: CredentialKind, account: Account) -> None:
        self.response.set_cookie(
            name,
            credentials.issue(self.db, kind, account)[1],
            max_age=int(credentials.LIFETIMES[kind].total_seconds()),
            httponly=True,
            samesite="lax",
            secure=over_https(self.request),
        )


Browser = Annotated[_Browser, Depends()]
