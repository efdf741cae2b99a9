from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.core.columns import Document, Record
from app.core.jobs.models import Job
from app.core.schemas import Named
from app.training.comparisons.schemas import ComparedDataset
from surehand.detector import DatasetScore

Scores = list[list[DatasetScore]]


class Comparison(Record):
    __tablename__ = "comparison"

    detectors: Mapped[list[Named]] = mapped_column(Document(list[Named]))
    datasets: Mapped[list[ComparedDataset]] = mapped_column(Document(list[ComparedDataset]))
    scores: Mapped[Scores | None] = mapped_column(Document(Scores))

    job: Mapped[Job] = relationship(
        primaryjoin="Comparison.id == foreign(Job.target_id)", viewonly=True, lazy="joined"
    )
