"""Setting and checking passwords."""

from functools import cache

from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter
from pwdlib import PasswordHash
from sqlalchemy import select

from app.accounts import credentials
from app.accounts.models import Account
from app.database import Db
from app.refusals import NotSignedInError, TooManyError

_hasher = PasswordHash.recommended()
_attempts = MovingWindowRateLimiter(MemoryStorage())
_ATTEMPT_LIMIT = RateLimitItemPerMinute(10, 5)


def set_password(db: Db, account: Account, password: str) -> None:
    """Also signs the account out of every browser, since the old password may have leaked."""
    account.password_hash = _hasher.hash(password)
    credentials.revoke_all(db, "browser", account)
    credentials.revoke_all(db, "password_link", account)


def check_password(db: Db, *, email: str, password: str) -> Account:
    if not _attempts.hit(_ATTEMPT_LIMIT, email):
        raise TooManyError("Too many wrong passwords. Try again in five minutes.")
    account = db.scalar(select(Account).where(Account.email == email, Account.active))
    known_hash = account.password_hash if account else None
    # Hashing either way keeps the time taken from telling which addresses have accounts.
    matches = _hasher.verify(password, known_hash or _decoy_hash())
    if not (account and known_hash and matches):
        raise NotSignedInError("The email address or the password is wrong.")
    _attempts.clear(_ATTEMPT_LIMIT, email)
    return account


@cache
def _decoy_hash() -> str:
    return _hasher.hash("")
