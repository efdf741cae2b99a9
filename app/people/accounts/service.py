from sqlalchemy import Select, select

from app.core.audit import service as audit
from app.core.database import Db
from app.core.errors import ConflictError, ForbiddenError, NotFoundError
from app.core.queries import add, assign, find
from app.people import credentials
from app.people.accounts.passwords import set_password
from app.people.accounts.schemas import AccountInput, SetUp
from app.people.models import Account, Subject
from surehand.errors import InputError


def managed_by(caller: Account) -> Select[Account]:
    """Admins manage every account, and educators those of trainees."""
    everyone = select(Account)
    return everyone if caller.role == "admin" else everyone.where(Account.role == "trainee")


def any_exist(db: Db) -> bool:
    return db.scalar(select(Account.id).limit(1)) is not None


def by_email(db: Db, email: str) -> Account:
    account = db.scalar(select(Account).where(Account.email == email.strip().lower()))
    if account is None:
        raise NotFoundError(f"There is no account for {email}.")
    return account


def set_up(db: Db, form: SetUp) -> Account:
    """Create the first admin."""
    credentials.spend_link(db, "setup_link", form.secret)
    if any_exist(db):  # Servers that start together each print a link.
        raise ConflictError("This lab has been set up already. Sign in, or ask its admin.")
    admin = add(db, Account(email=form.email, name=form.name, role="admin"))
    audit.record(db, admin, "created", admin)
    set_password(db, admin, form.password)
    return admin


def create(db: Db, form: AccountInput, *, by: Account) -> Account:
    _check(db, form, by=by, existing=None)
    account = add(db, Account(**form.model_dump()))
    audit.record(db, by, "created", account)
    return account


def change(db: Db, account: Account, form: AccountInput, *, by: Account) -> None:
    _check(db, form, by=by, existing=account)
    if account is by and (form.role != by.role or not form.active):
        raise ConflictError("Another admin must change your role or switch your account off.")
    changed = assign(db, account, form.model_dump(exclude={"revision"}))
    if changed & {"role", "email", "subject_id"}:
        # A link made for the old role, or sent to the old address, must not reach the new one.
        credentials.revoke_all(db, "password_link", account)
    if "active" in changed:
        # Or switching it on again would revive the lost laptop's sign-in.
        credentials.revoke_every_kind(db, account)
        audit.record(db, by, "switched_on" if account.active else "switched_off", account)
    if "role" in changed:
        audit.record(db, by, f"made_{account.role}", account)
    if changed - {"active", "role"}:
        audit.record(db, by, "changed", account)


def _check(db: Db, form: AccountInput, *, by: Account, existing: Account | None) -> None:
    if form.role != "trainee" and by.role != "admin":
        raise ForbiddenError("Only an admin may manage the accounts of educators and admins.")
    if form.role == "trainee" and form.subject_id is None:
        raise InputError("A trainee's account needs the subject whose reports it may read.")
    if db.scalar(select(Account).where(Account.email == form.email)) not in (None, existing):
        raise ConflictError(f"There is already an account for {form.email}.")
    if form.subject_id:
        subject = find(db, select(Subject), form.subject_id)
        holder = db.scalar(select(Account).where(Account.subject_id == subject.id))
        if holder not in (None, existing):
            raise ConflictError(f"Subject {subject.code} already has an account.")
