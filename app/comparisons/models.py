from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.columns import Document, Record
from app.comparisons.schemas import ComparedDataset
from app.jobs.models import Job
from app.schemas import Named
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
