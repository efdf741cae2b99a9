"""The ways that a browser gets and gives up its cookie."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, BackgroundTasks, Depends, Request, Response

from app.accounts import credentials, resets, service
from app.accounts.callers import Caller, CallerProof, cookie_name
from app.accounts.models import Account
from app.accounts.passwords import check_password, set_password
from app.accounts.schemas import (
    AccountOutput,
    ForgottenPassword,
    LinkSecret,
    PasswordChange,
    PasswordChoice,
    SetUp,
    SignIn,
)
from app.refusals import NotSignedInError
from app.settings import settings
from app.web.transaction import RequestDb
from surehand.errors import InputError

router = APIRouter(prefix="/auth", tags=["sign-in"])


@dataclass
class _Browser:
    db: RequestDb
    request: Request
    response: Response

    def sign_in(self, account: Account) -> AccountOutput:
        self.response.set_cookie(
            cookie_name(),
            credentials.issue(self.db, "browser", account)[1],
            max_age=int(credentials.LIFETIMES["browser"].total_seconds()),
            httponly=True,
            samesite="lax",
            secure=(settings().public_url or self.request.url).scheme == "https",
        )
        return AccountOutput.model_validate(account)


Browser = Annotated[_Browser, Depends()]


@router.post("/sign-in")
def sign_in(db: RequestDb, browser: Browser, form: SignIn) -> AccountOutput:
    return browser.sign_in(check_password(db, email=form.email, password=form.password))


@router.post("/set-up")
def set_up(db: RequestDb, browser: Browser, form: SetUp) -> AccountOutput:
    """Create the first admin, with the secret of the link that the server printed."""
    return browser.sign_in(service.set_up(db, form))


@router.post("/choose-password")
def choose_password(db: RequestDb, browser: Browser, form: PasswordChoice) -> AccountOutput:
    account = credentials.holder_of_link(db, "password_link", form.secret)
    credentials.spend_link(db, "password_link", form.secret)
    set_password(db, account, form.password)
    return browser.sign_in(account)


@router.post("/forgot-password", status_code=204)
def forgot_password(request: Request, later: BackgroundTasks, form: ForgottenPassword) -> None:
    """Emails a link if the address has an account. The answer is the same if it has none."""
    resets.admit(form.email, client=request.client.host if request.client else "")
    # After the reply, so that not even its timing tells which addresses have accounts.
    later.add_task(resets.email_link, form.email)


@router.post("/demo")
def enter_demo(db: RequestDb, browser: Browser, form: LinkSecret) -> AccountOutput:
    return browser.sign_in(credentials.holder_of_link(db, "demo_link", form.secret))


@router.post("/change-password")
def change_password(
    db: RequestDb, caller: Caller, browser: Browser, form: PasswordChange
) -> AccountOutput:
    try:
        check_password(db, email=caller.email, password=form.current_password)
    except NotSignedInError:
        raise InputError("The current password is wrong.") from None
    set_password(db, caller, form.password)
    return browser.sign_in(caller)


@router.post("/sign-out", status_code=204)
def sign_out(db: RequestDb, proof: CallerProof, response: Response) -> None:
    if credential := credentials.look_up(db, "browser", proof.secret):
        db.delete(credential)
    response.delete_cookie(cookie_name())
