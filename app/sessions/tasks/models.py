from uuid import UUID

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.core.columns import Document, Editable, Record, part_of
from app.sessions.tasks.rubrics import RubricContent
from surehand.motion import AttemptForm


class Rubric(Record):
    """One version, which never changes, so that a rating always shows what its rater was asked."""

    __tablename__ = "rubric"
    __table_args__ = (UniqueConstraint("task_id", "version"),)

    task_id: Mapped[UUID] = part_of("task")
    version: Mapped[int]
    content: Mapped[RubricContent] = mapped_column(Document(RubricContent))

    @property
    def scale(self) -> str:
        return self.content.scale()


class Task(Editable):
    __tablename__ = "task"

    name: Mapped[str] = mapped_column(unique=True)
    description: Mapped[str]
    attempt: Mapped[AttemptForm | None]
    """None leaves it to each recording: it is measured whole unless it clearly rests."""
    stitches: Mapped[int | None]
    """In an attempt in one go, where their number is fixed."""
    camera_advice: Mapped[str]
    double_rating_share: Mapped[float]
    example_session_id: Mapped[UUID | None]
    """The session that trainees are shown. Not a foreign key, since sessions refer to tasks."""

    rubrics: Mapped[list[Rubric]] = relationship(order_by=Rubric.version)

    @property
    def rubric(self) -> Rubric:
        return self.rubrics[-1]
