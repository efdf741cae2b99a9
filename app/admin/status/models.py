from datetime import datetime
from uuid import UUID

from sqlalchemy.orm import Mapped, mapped_column

from app.core.columns import Document, Record
from app.core.jobs.models import Queue


class Worker(Record):
    """A worker's latest sign of life. It is in the database, which all machines share."""

    __tablename__ = "worker"

    host: Mapped[str]
    queue: Mapped[Queue]
    slots: Mapped[int]
    """How many jobs it runs at once."""
    version: Mapped[str]
    job_ids: Mapped[list[UUID]] = mapped_column(Document(list[UUID]))
    seen_at: Mapped[datetime]
