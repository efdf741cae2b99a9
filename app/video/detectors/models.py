from pathlib import Path
from uuid import UUID

from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.core.columns import Record, reference
from app.core.files.models import StoredFile
from surehand.detector import STARTER, read_spec

# The first migration creates this row.
STARTER_ID = UUID("00000000-0000-4000-8000-000000000001")


class Detector(Record):
    __tablename__ = "detector"

    name: Mapped[str]
    weights_id: Mapped[UUID | None] = reference("stored_file")
    """None for the starter, which is part of the package."""
    learnt_from_erased: Mapped[bool] = mapped_column(default=False)

    weights: Mapped[StoredFile | None] = relationship()

    @property
    def path(self) -> Path:
        return self.weights.path if self.weights else STARTER

    @property
    def finds_hands(self) -> bool:
        return read_spec(self.path).finds_hands
