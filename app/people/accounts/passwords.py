"""Setting and checking passwords."""

import threading
from functools import cache

from pwdlib import PasswordHash
from sqlalchemy import select

from app.core.audit import service as audit
from app.core.database import Db, release, transaction
from app.core.errors import NotSignedInError
from app.people import credentials
from app.people.accounts.schemas import SignIn
from app.people.models import Account
from app.people.rate_limits import Allowance, Limit, counting_failure
from surehand.errors import InputError

_hasher = PasswordHash.recommended()
# A hash takes 64 MB, so a crowd that signs in at once must queue.
_hashing = threading.BoundedSemaphore(2)
_PER_GUESSER = Limit("wrong passwords", most=10, minutes=5)
_PER_ACCOUNT = Limit("wrong passwords for this account", most=30, minutes=15)
# A whole hospital may share one network address.
_PER_CLIENT = Limit("wrong passwords from this network", most=100, minutes=5)


def set_password(db: Db, account: Account, password: str) -> None:
    """Also ends every sign-in, token and link, since the old password may have leaked."""
    with _hashing:
        account.password_hash = _hasher.hash(password)
    credentials.revoke_every_kind(db, account)
    audit.record(db, account, "password_set", account)


def check_sign_in(db: Db, form: SignIn, *, client: str, browser_mark: str) -> Account:
    account = db.scalar(select(Account).where(Account.email == form.email))
    mark = credentials.look_up(db, "known_browser", browser_mark)
    allowances: list[Allowance] = [
        (_PER_GUESSER, f"{form.email} {client}"),
        (_PER_ACCOUNT, form.email),
        (_PER_CLIENT, client),
    ]
    if mark and account and mark.account_id == account.id:
        # No stranger can use up this allowance, and so none can lock its owner out.
        allowances = [(_PER_GUESSER, f"known browsers of {account.id}")]
    release(db)
    with counting_failure(*allowances):
        if not (_matches(account, form.password) and account and account.active):
            with transaction() as kept:
                audit.record_failed_sign_in(kept, account)
            raise NotSignedInError("The email address or the password is wrong.")
    return account


def check_current(account: Account, password: str) -> None:
    with counting_failure((_PER_GUESSER, f"signed in as {account.id}")):
        if not _matches(account, password):
            raise InputError("The current password is wrong.")


def _matches(account: Account | None, password: str) -> bool:
    known_hash = account.password_hash if account else None
    # Hashing either way keeps the time taken from telling which addresses have accounts.
    with _hashing:
        return _hasher.verify(password, known_hash or _decoy_hash()) and known_hash is not None


@cache
def _decoy_hash() -> str:
    return _hasher.hash("")
