"""The ways that a browser gets and gives up its cookie."""

from fastapi import APIRouter, BackgroundTasks

from app.core.web.transaction import RequestDb
from app.people import credentials
from app.people.accounts import passwords, resets, service
from app.people.accounts.cookies import Browser
from app.people.accounts.schemas import (
    AccountOutput,
    ForgottenPassword,
    LinkSecret,
    PasswordChange,
    PasswordChoice,
    SetUp,
    SignIn,
)
from app.people.callers import Caller, CallerProof
from app.people.rate_limits import ClientAddress

router = APIRouter(prefix="/auth", tags=["sign-in"])


@router.post("/sign-in")
def sign_in(db: RequestDb, browser: Browser, client: ClientAddress, form: SignIn) -> AccountOutput:
    account = passwords.check_sign_in(db, form, client=client, browser_mark=browser.mark)
    return browser.sign_in(account)


@router.post("/set-up")
def set_up(db: RequestDb, browser: Browser, client: ClientAddress, form: SetUp) -> AccountOutput:
    """Create the first admin, with the secret of the link that the server printed."""
    credentials.check_link(db, "setup_link", form.secret, client=client)
    return browser.sign_in(service.set_up(db, form))


@router.post("/choose-password")
def choose_password(
    db: RequestDb, browser: Browser, client: ClientAddress, form: PasswordChoice
) -> AccountOutput:
    """It ends the account's other sign-ins and its tokens."""
    account = credentials.holder_of_link(db, "password_link", form.secret, client=client)
    credentials.spend_link(db, "password_link", form.secret)
    passwords.set_password(db, account, form.password)
    return browser.sign_in(account)


@router.post("/forgot-password", status_code=204)
def forgot_password(client: ClientAddress, later: BackgroundTasks, form: ForgottenPassword) -> None:
    """Emails a link if the address has an account. The answer is the same if it has none."""
    resets.admit(form.email, client=client)
    # After the reply, so that not even its timing tells which addresses have accounts.
    later.add_task(resets.email_link, form.email)


@router.post("/demo")
def enter_demo(
    db: RequestDb, browser: Browser, client: ClientAddress, form: LinkSecret
) -> AccountOutput:
    return browser.sign_in(credentials.holder_of_link(db, "demo_link", form.secret, client=client))


@router.post("/change-password")
def change_password(
    db: RequestDb, caller: Caller, browser: Browser, form: PasswordChange
) -> AccountOutput:
    """It ends the account's other sign-ins and its tokens."""
    passwords.check_current(caller, form.current_password)
    passwords.set_password(db, caller, form.password)
    return browser.sign_in(caller)


@router.post("/sign-out", status_code=204)
def sign_out(proof: CallerProof, browser: Browser) -> None:
    browser.sign_out(proof.secret)
