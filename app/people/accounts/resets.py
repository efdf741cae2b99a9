"""A forgotten password. Anyone may ask, so asking must change nothing and reveal nothing."""

from datetime import timedelta

from sqlalchemy import select

from app.core.audit import service as audit
from app.core.database import transaction
from app.core.errors import ConflictError
from app.core.settings import settings
from app.people import credentials
from app.people.accounts import mail
from app.people.links import link_with
from app.people.models import Account
from app.people.rate_limits import Limit, spend

_PER_EMAIL = Limit("links asked for", most=3, minutes=60)
# A whole hospital may share one network address.
_PER_CLIENT = Limit("links asked for from this network", most=60, minutes=60)


def admit(email: str, *, client: str) -> None:
    if not mail.is_set_up():
        raise ConflictError("This lab sends no email. Ask an educator or an admin for a link.")
    spend((_PER_EMAIL, email), (_PER_CLIENT, client))


def email_link(email: str) -> None:
    with transaction() as db:
        account = db.scalar(select(Account).where(Account.email == email, Account.active))
        if account is None:
            return
        # Earlier links stay, or a stranger could cancel someone's invitation.
        _, secret = credentials.issue(db, "password_link", account, lifetime=timedelta(hours=1))
        audit.record(db, None, "password_forgotten", account)
    url = link_with("password_link", secret, base_url=str(settings().public_url))
    text = (
        f"Hello {account.name},\n\nChoose a new password here:\n\n{url}\n\n"
        "The link works once, within an hour. If you did not ask for it, ignore this message.\n"
    )
    mail.send([mail.Letter(email, "Choose a new Surehand password", text)])
