"""The demo's accounts, and its ways in. A job fills the lab."""

from typing import get_args
from uuid import UUID

from sqlalchemy import select

from app.accounts import credentials
from app.accounts.links import new_link
from app.accounts.models import Account, Role
from app.database import Db
from app.jobs import service as jobs
from app.queries import add

_LAB_ID = UUID(int=0)


def account_of(db: Db, role: Role) -> Account:
    return db.scalars(select(Account).filter_by(role=role).order_by("created_at").limit(1)).one()


def open_demo(db: Db, *, base_url: str) -> list[str]:
    """Lines that tell how to get in. Links from an earlier start stop working."""
    if db.scalar(select(Account.id).limit(1)) is None:
        for role in get_args(Role):
            add(db, Account(email=f"{role}@demo.invalid", name=f"Demo {role}", role=role))
        jobs.enqueue(db, "fill_demo", _LAB_ID)
    roles: tuple[Role, ...] = ("educator", "trainee", "admin")
    links = {
        role: new_link(db, "demo_link", account_of(db, role), base_url=base_url) for role in roles
    }
    _, token = credentials.issue(db, "token", account_of(db, "educator"), name="Printed at start")
    return [
        "The demo lab is simulated, and takes a few moments to fill.",
        *(f"Sign in as the {role}: {link}" for role, link in links.items()),
        f"The educator's API token: {token}",
    ]
