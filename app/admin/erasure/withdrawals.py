"""Access, consent and pictures that were taken back, which a restore must not hand out again."""

from collections.abc import Iterator

from sqlalchemy import event
from sqlalchemy.orm.attributes import instance_state

from app.admin.erasure import ledger
from app.core.columns import Record
from app.core.database import Db, after_commit
from app.people.models import CONSENTS, Account, Subject
from app.sessions.tasks.models import Task
from app.video.models import Camera, Video

SAFE_VALUES: dict[str, tuple[type[Record], object]] = {
    "active": (Account, False),
    "password_hash": (Account, None),
    "example_session_id": (Task, None),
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
        match row:
            case Account():
                for what in _withdrawn_from(row):
                    note(db, row, what)
            case Subject() | Task():
                for what in _replaced(row).intersection(SAFE_VALUES):
                    note(db, row, what)
            case Camera(masked=True) if "masks" in _replaced(row):
                note(db, row, "masks")
            case Video():
                for former in filter(None, instance_state(row).attrs.camera.history.deleted):
                    note(db, former, "masks" if row.camera.masked else "video_left")


def _replaced(row: Record) -> set[str]:
    """The attributes that have changed from anything but false or null."""
    return {each.key for each in instance_state(row).attrs if any(each.history.deleted)}


def _withdrawn_from(row: Account) -> Iterator[str]:
    replaced = _replaced(row)
    if "password_hash" in replaced:
        yield "password_hash"
    # Whoever has the former address could ask for a new password.
    if (
        replaced & {"active", "email"}
        or ("role" in replaced and row.role != "admin")
        or ("subject_id" in replaced and not row.is_staff)
    ):
        yield "active"
