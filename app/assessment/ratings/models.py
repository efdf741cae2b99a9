from uuid import UUID

from sqlalchemy import JSON, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.core.columns import Record, part_of, reference
from app.people.models import Account
from app.sessions.tasks.models import Rubric


class Rating(Record):
    __tablename__ = "rating"
    __table_args__ = (UniqueConstraint("session_id", "rater_id"),)

    session_id: Mapped[UUID] = part_of("session")
    rater_id: Mapped[UUID] = reference("account")
    rubric_id: Mapped[UUID] = reference("rubric")
    points: Mapped[list[int]] = mapped_column(JSON)
    checklist: Mapped[list[bool]] = mapped_column(JSON)
    critical_errors: Mapped[list[bool]] = mapped_column(JSON)
    blind: Mapped[bool]
    # These follow from the above, and are stored so that queries can use them.
    scale: Mapped[str]
    score: Mapped[float]
    failed: Mapped[bool]

    rater: Mapped[Account] = relationship(lazy="joined")
    rubric: Mapped[Rubric] = relationship()
