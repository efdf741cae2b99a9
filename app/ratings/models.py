from uuid import UUID

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, relationship

from app.accounts.models import Account
from app.columns import Record, part_of, reference


class Rating(Record):
    __tablename__ = "rating"
    __table_args__ = (UniqueConstraint("session_id", "rater_id"),)

    session_id: Mapped[UUID] = part_of("session")
    rater_id: Mapped[UUID] = reference("account")
    score: Mapped[float]

    rater: Mapped[Account] = relationship(lazy="joined")
