from datetime import date
from random import random
from typing import TYPE_CHECKING, Literal
from uuid import UUID

from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.core.columns import Binnable, Editable, reference
from app.core.jobs.models import Job
from app.core.jobs.needs import Need
from app.people.models import Level, Subject
from app.sessions.tasks.models import Task

SessionKind = Literal["practice", "test"]
SessionStatus = Literal["empty", "working", "failed", "ready"]


class Session(Binnable, Editable):
    __tablename__ = "session"

    subject_id: Mapped[UUID] = reference("subject")
    task_id: Mapped[UUID] = reference("task")
    performed_on: Mapped[date] = mapped_column(index=True)
    kind: Mapped[SessionKind]
    level: Mapped[Level | None]
    """The subject's level on that date, since novices become experts."""
    self_recorded: Mapped[bool] = mapped_column(default=False)
    """Made by the trainee, who may add files to it."""
    lot: Mapped[float] = mapped_column(default=random, index=True)
    """Drawn once, from 0 to 1. It picks the sessions that are rated twice."""
    assessment_need: Mapped[Need] = mapped_column(default="met")
    """Measuring its recordings together, as one attempt."""

    subject: Mapped[Subject] = relationship(lazy="joined", innerjoin=True)
    task: Mapped[Task] = relationship(lazy="joined", innerjoin=True)
    jobs: Mapped[list[Job]] = relationship(viewonly=True)
    """Only to show how the work is going."""

    if TYPE_CHECKING:
        status: Mapped[SessionStatus]
        """Mapped by `attachments.register`, since it depends on every kind of file."""
