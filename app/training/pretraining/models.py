from uuid import UUID

from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.core.columns import Document, Record, reference
from app.core.jobs.models import Job
from app.training.pretraining.schemas import WeightedDataset
from app.video.detectors.models import Detector
from surehand.detector import PretrainingPlan, PretrainingReport


class Pretraining(Record):
    __tablename__ = "pretraining"

    name: Mapped[str]
    datasets: Mapped[list[WeightedDataset]] = mapped_column(Document(list[WeightedDataset]))
    """With their names, since the record outlives a deleted dataset."""
    plan: Mapped[PretrainingPlan] = mapped_column(Document(PretrainingPlan))
    base_detector_id: Mapped[UUID | None] = reference("detector")
    detector_id: Mapped[UUID | None] = reference("detector")
    report: Mapped[PretrainingReport | None] = mapped_column(Document(PretrainingReport))

    base_detector: Mapped[Detector | None] = relationship(
        foreign_keys=base_detector_id, lazy="joined"
    )
    detector: Mapped[Detector | None] = relationship(foreign_keys=detector_id, lazy="joined")
    job: Mapped[Job] = relationship(
        primaryjoin="Pretraining.id == foreign(Job.target_id)", viewonly=True, lazy="joined"
    )
