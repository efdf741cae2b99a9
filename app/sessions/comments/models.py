from uuid import UUID

from sqlalchemy.orm import Mapped, relationship

from app.core.columns import Record, part_of, reference
from app.people.models import Account


class Comment(Record):
    __tablename__ = "comment"

    session_id: Mapped[UUID] = part_of("session")
    author_id: Mapped[UUID] = reference("account")
    video_id: Mapped[UUID | None] = reference("video", on_delete="SET NULL")
    time_s: Mapped[float | None]
    text: Mapped[str]

    author: Mapped[Account] = relationship(lazy="joined")
