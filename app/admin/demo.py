"""The demo's accounts, and its ways in. A job fills the lab."""

from uuid import UUID

from sqlalchemy import select

from app.core.database import Db
from app.core.jobs import service as jobs
from app.core.queries import add
from app.people import credentials
from app.people.accounts.service import any_exist
from app.people.links import new_link
from app.people.models import Account, Role

_LAB_ID = UUID(int=0)
_ROLES: tuple[Role, ...] = ("educator", "trainee", "admin")


def account_of(db: Db, role: Role) -> Account:
    """Made when missing, which it also is after a visitor has erased the trainee."""
    email = f"{role}@demo.invalid"
    existing = db.scalar(select(Account).filter_by(email=email))
    return existing or add(db, Account(email=email, name=f"Demo {role}", role=role))


def open_demo(db: Db, *, base_url: str) -> list[str]:
    """Lines that tell how to get in. Links from an earlier start stop working."""
    if not any_exist(db):
        jobs.enqueue(db, "fill_demo", _LAB_ID)
    links = {
        role: new_link(db, "demo_link", account_of(db, role), base_url=base_url) for role in _ROLES
    }
    educator = account_of(db, "educator")
    _, token = credentials.issue(db, "token", educator, name="Printed at start")
    return [
        "The demo lab is simulated, and takes a few moments to fill.",
        *(f"Sign in as the {role}: {link}" for role, link in links.items()),
        f"The educator's API token: {token}",
    ]
