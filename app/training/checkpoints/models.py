from uuid import UUID

from sqlalchemy.orm import Mapped, relationship

from app.core.columns import Record, reference
from app.core.jobs.models import Job
from app.video.detectors.models import Detector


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
