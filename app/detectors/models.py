from pathlib import Path
from uuid import UUID

from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.columns import Record, reference
from app.files.models import StoredFile
from surehand.detector.weights import STARTER, read_spec

# The first migration creates these two rows.
STARTER_ID = UUID("00000000-0000-4000-8000-000000000001")
FIRST_CAMERA_ID = UUID("00000000-0000-4000-8000-000000000002")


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


class Camera(Record):
    __tablename__ = "camera"

    name: Mapped[str] = mapped_column(unique=True)
    detector_id: Mapped[UUID] = reference("detector")
    next_detector_id: Mapped[UUID | None] = reference("detector")
    """Takes over once it has tracked all the camera's videos."""
    previous_detector_id: Mapped[UUID | None] = reference("detector")

    detector: Mapped[Detector] = relationship(foreign_keys=detector_id, lazy="joined")
    next_detector: Mapped[Detector | None] = relationship(foreign_keys=next_detector_id)
    previous_detector: Mapped[Detector | None] = relationship(foreign_keys=previous_detector_id)

    @property
    def chosen_detector(self) -> Detector:
        """The one that it has, or is switching to."""
        return self.next_detector or self.detector

    @property
    def rollback_detector(self) -> Detector | None:
        """During a switch, rolling back only calls the switch off."""
        return self.detector if self.next_detector else self.previous_detector
