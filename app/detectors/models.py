from pathlib import Path
from typing import TYPE_CHECKING
from uuid import UUID

from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.columns import Document, Editable, Record, reference
from app.files.models import StoredFile
from surehand.detector import STARTER, read_spec
from surehand.video import KnownLength, Masks

if TYPE_CHECKING:
    from app.cameras.models import ReferenceFrame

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


class Camera(Editable):
    __tablename__ = "camera"

    name: Mapped[str] = mapped_column(unique=True)
    detector_id: Mapped[UUID] = reference("detector")
    next_detector_id: Mapped[UUID | None] = reference("detector")
    """Takes over once it has tracked all the camera's videos."""
    previous_detector_id: Mapped[UUID | None] = reference("detector")
    masks: Mapped[Masks] = mapped_column(Document(Masks), default=Masks)
    known_length: Mapped[KnownLength | None] = mapped_column(Document(KnownLength))

    reference_frame: Mapped["ReferenceFrame | None"] = relationship(cascade="all, delete-orphan")
    detector: Mapped[Detector] = relationship(foreign_keys=detector_id, lazy="joined")
    next_detector: Mapped[Detector | None] = relationship(foreign_keys=next_detector_id)
    previous_detector: Mapped[Detector | None] = relationship(foreign_keys=previous_detector_id)

    @property
    def masked(self) -> bool:
        return self.masks.hide_anything

    @property
    def needs_reference(self) -> bool:
        """What was drawn has lost its frame, or will when the bin is emptied."""
        drawn = self.masks.drawn or self.known_length is not None
        return drawn and (self.reference_frame is None or self.reference_frame.in_bin)

    @property
    def chosen_detector(self) -> Detector:
        """The one that it has, or is switching to."""
        return self.next_detector or self.detector

    @property
    def rollback_detector(self) -> Detector | None:
        """During a switch, rolling back only calls the switch off."""
        return self.detector if self.next_detector else self.previous_detector
