from uuid import UUID

from sqlalchemy.orm import Mapped, relationship

from app.columns import Record, reference
from app.detectors.models import Detector
from app.jobs.models import Job


class Checkpoint(Record):
    """An uploaded file on its way to becoming a detector. Only a worker ever opens it."""

    __tablename__ = "checkpoint"

    name: Mapped[str]
    upload_id: Mapped[UUID]
    detector_id: Mapped[UUID | None] = reference("detector")

    detector: Mapped[Detector | None] = relationship(lazy="joined")
    job: Mapped[Job] = relationship(
        primaryjoin="Checkpoint.id == foreign(Job.target_id)", viewonly=True, lazy="joined"
    )
