"""Links with which people choose a password: emailed if mail is set up, and given to copy."""

from collections.abc import Sequence
from functools import partial
from uuid import UUID

from sqlalchemy import select

from app.core.database import Db, after_commit
from app.core.queries import find
from app.people.accounts import mail, service
from app.people.accounts.schemas import AccountInput, AccountOutput, Invitation, PasswordLink
from app.people.credentials import LIFETIMES
from app.people.links import new_link
from app.people.models import Account, Subject
from surehand.errors import InputError


def invite(db: Db, subject_ids: Sequence[UUID], *, base_url: str, by: Account) -> list[Invitation]:
    accounts, reasons = {}, {}
    for subject_id in dict.fromkeys(subject_ids):
        try:
            accounts[subject_id] = _account_for(db, find(db, select(Subject), subject_id), by=by)
        except InputError as error:
            reasons[subject_id] = str(error)
    made = send_links(db, list(accounts.values()), base_url=base_url)
    links = dict(zip(accounts, made, strict=True))
    return [
        Invitation(subject_id=each, link=links.get(each), reason=reasons.get(each))
        for each in dict.fromkeys(subject_ids)
    ]


def send_links(db: Db, accounts: Sequence[Account], *, base_url: str) -> list[PasswordLink]:
    """Once the transaction has committed, each link says whether it was emailed."""
    links = [
        PasswordLink(
            account=AccountOutput.model_validate(account),
            url=new_link(db, "password_link", account, base_url=base_url),
        )
        for account in accounts
    ]
    if mail.is_set_up() and (usable := [link for link in links if link.account.active]):
        after_commit(db, partial(_email, usable))
    return links


def _account_for(db: Db, subject: Subject, *, by: Account) -> Account:
    if not subject.email:
        raise InputError(f"Subject {subject.code} has no email address. Add one to the roster.")
    form = AccountInput(
        email=subject.email,
        name=subject.name or subject.code,
        role="trainee",
        subject_id=subject.id,
    )
    return service.create(db, form, by=by)


def _email(links: Sequence[PasswordLink]) -> None:
    for link, failure in zip(links, mail.send(list(map(_letter, links))), strict=True):
        link.emailed, link.mail_error = failure is None, failure


def _letter(link: PasswordLink) -> mail.Letter:
    if link.account.has_password:
        subject, news = "Choose a new Surehand password", "Your skills lab has sent you this link."
    else:
        subject, news = "Your Surehand account", "Your skills lab has made you a Surehand account."
    return mail.Letter(
        link.account.email,
        subject,
        f"Hello {link.account.name},\n\n{news} Choose a password here:\n\n{link.url}\n\n"
        f"The link works once, within {LIFETIMES['password_link'].days} days.\n",
    )
