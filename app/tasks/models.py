from uuid import UUID

from sqlalchemy.orm import Mapped, mapped_column

from app.columns import Record


class Task(Record):
    __tablename__ = "task"

    name: Mapped[str] = mapped_column(unique=True)
    description: Mapped[str]
    example_session_id: Mapped[UUID | None]
    """The session that trainees are shown. Not a foreign key, since sessions refer to tasks."""
