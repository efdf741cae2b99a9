"""Access and consent that were taken back, which a restore must not hand out again."""

from collections.abc import Iterator

from sqlalchemy import event
from sqlalchemy.orm.attributes import instance_state

from app.accounts.models import Account
from app.columns import Record
from app.database import Db, after_commit
from app.erasure import ledger
from app.subjects.models import Subject

CONSENTS = ("consent_training", "consent_research", "consent_example")
SAFE_VALUES: dict[str, tuple[type[Account] | type[Subject], object]] = {
    "active": (Account, False),
    "password_hash": (Account, None),
    **dict.fromkeys(CONSENTS, (Subject, False)),
}
"""What a restore puts in a column that was withdrawn after the backup."""


def note(db: Db, row: Record, what: str) -> None:
    row_id = row.id
    # The time is taken after the commit, so it is later than any backup that lacks the change.
    after_commit(db, lambda: ledger.note([ledger.withdrawal(row_id, what)]))


@event.listens_for(Db, "before_flush")
def _note_changes(db: Db, *_: object) -> None:
    """Done here for every change, so that no route or import can forget it."""
    for row in db.dirty:
        if isinstance(row, Account | Subject):
            for what in _withdrawn_from(row):
                note(db, row, what)


def _withdrawn_from(row: Account | Subject) -> Iterator[str]:
    replaced = {each.key for each in instance_state(row).attrs if any(each.history.deleted)}
    if isinstance(row, Subject):
        yield from replaced.intersection(CONSENTS)
        return
    if "password_hash" in replaced:
        yield "password_hash"
    # Whoever has the former address could ask for a new password.
    if (
        replaced & {"active", "email"}
        or ("role" in replaced and row.role != "admin")
        or ("subject_id" in replaced and not row.is_staff)
    ):
        yield "active"
