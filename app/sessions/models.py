from datetime import date
from typing import Literal
from uuid import UUID

from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.columns import Record, reference
from app.jobs.models import LIVE, Job
from app.subjects.models import Level, Subject
from app.tasks.models import Task

SessionKind = Literal["practice", "test"]
SessionStatus = Literal["empty", "working", "failed", "ready"]


class Session(Record):
    __tablename__ = "session"

    subject_id: Mapped[UUID] = reference("subject")
    task_id: Mapped[UUID] = reference("task")
    performed_on: Mapped[date] = mapped_column(index=True)
    kind: Mapped[SessionKind]
    level: Mapped[Level | None]
    """The subject's level on that date, since novices become experts."""

    subject: Mapped[Subject] = relationship(lazy="joined", innerjoin=True)
    task: Mapped[Task] = relationship(lazy="joined", innerjoin=True)
    jobs: Mapped[list[Job]] = relationship(viewonly=True)

    @property
    def status(self) -> SessionStatus:
        states = {job.state for job in self.jobs}
        if states.intersection(LIVE):
            return "working"
        if states - {"done"}:
            return "failed"
        return "ready" if any(job.target_id != self.id for job in self.jobs) else "empty"
