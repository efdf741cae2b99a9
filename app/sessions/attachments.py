"""What recordings and videos have in common: an uploaded original in a session."""

from uuid import UUID

from sqlalchemy import ColumnElement, case, exists, or_, select
from sqlalchemy.orm import (
    Mapped,
    column_property,
    declared_attr,
    relationship,
)

from app.core.columns import Binnable, Record, reference
from app.core.database import Db
from app.core.files.models import StoredFile
from app.sessions.models import Session


class Attachment(Binnable, Record):
    __abstract__ = True

    session_id: Mapped[UUID] = reference("session")
    name: Mapped[str]
    original_id: Mapped[UUID] = reference("stored_file")

    @declared_attr
    def session(self) -> Mapped[Session]:
        return relationship(Session)

    @declared_attr
    def original(self) -> Mapped[StoredFile]:
        return relationship(StoredFile, foreign_keys=self.original_id, lazy="joined")  # type: ignore[arg-type]

    @property
    def size(self) -> int:
        return self.original.size

    @property
    def sha256(self) -> str:
        return self.original.sha256

    @classmethod
    def is_working(cls) -> ColumnElement[bool]:
        raise NotImplementedError

    @classmethod
    def has_failed(cls) -> ColumnElement[bool]:
        """Whether something that its session's report needs was given up."""
        raise NotImplementedError


KINDS: dict[str, type[Attachment]] = {}
"""By table name."""


def register(*kinds: type[Attachment]) -> None:
    """Make these the files that a session can hold, and that its status follows."""
    KINDS.update({kind.__tablename__: kind for kind in kinds})

    def has(kind: type[Attachment], *which: ColumnElement[bool]) -> ColumnElement[bool]:
        its = (kind.session_id == Session.id, kind.binned_at.is_(None))
        return exists().where(*its, *which).correlate_except(kind)

    working = (has(kind, kind.is_working()) for kind in kinds)
    failed = (has(kind, kind.has_failed()) for kind in kinds)
    # One statement, so that it never falls between the end of one job and the start of the next.
    status = case(
        (or_(Session.assessment_need == "now", *working), "working"),
        (or_(Session.assessment_need == "failed", *failed), "failed"),
        (or_(*map(has, kinds)), "ready"),
        else_="empty",
    )
    Session.status = column_property(status, deferred=True)


def of_session(db: Db, session_id: UUID) -> list[Attachment]:
    return [
        file
        for kind in KINDS.values()
        for file in db.scalars(select(kind).where(kind.session_id == session_id))
    ]
