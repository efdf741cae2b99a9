from uuid import UUID

from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.core.columns import Document, Record, reference
from app.core.files.models import StoredFile
from app.core.jobs.models import Job
from app.training.datasets.origins import DatasetOrigin
from surehand.detector import MAX_SAMPLES, DatasetSummary


class Dataset(Record):
    """Its job builds it once, and then it never changes."""

    __tablename__ = "dataset"

    name: Mapped[str]
    origin: Mapped[DatasetOrigin] = mapped_column(Document(DatasetOrigin))
    summary: Mapped[DatasetSummary | None] = mapped_column(Document(DatasetSummary))
    bundle_id: Mapped[UUID | None] = reference("stored_file")
    samples_id: Mapped[UUID | None] = reference("stored_file")

    bundle: Mapped[StoredFile | None] = relationship(foreign_keys=bundle_id)
    samples: Mapped[StoredFile | None] = relationship(foreign_keys=samples_id)
    job: Mapped[Job] = relationship(
        primaryjoin="Dataset.id == foreign(Job.target_id)", viewonly=True, lazy="joined"
    )

    @property
    def sample_count(self) -> int:
        return min(self.summary.pictures, MAX_SAMPLES) if self.summary else 0
