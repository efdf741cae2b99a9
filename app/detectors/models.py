from pathlib import Path
from typing import Literal
from uuid import UUID

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.columns import Document, Record, part_of, reference
from app.files.models import StoredFile
from app.jobs.models import Job
from app.settings import settings
from surehand.detector.results import CycleOutcome, Recipe, best_cycle
from surehand.detector.weights import STARTER

# The first migration creates these two rows.
STARTER_ID = UUID("00000000-0000-4000-8000-000000000001")
FIRST_CAMERA_ID = UUID("00000000-0000-4000-8000-000000000002")

CycleStage = Literal["labelling", "filtering", "training", "evaluating", "done"]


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


class Camera(Record):
    __tablename__ = "camera"

    name: Mapped[str] = mapped_column(unique=True)
    detector_id: Mapped[UUID] = reference("detector")
    next_detector_id: Mapped[UUID | None] = reference("detector")
    """Takes over once it has tracked all the camera's videos."""

    detector: Mapped[Detector] = relationship(foreign_keys=detector_id, lazy="joined")
    next_detector: Mapped[Detector | None] = relationship(foreign_keys=next_detector_id)


class Cycle(Record):
    __tablename__ = "cycle"
    __table_args__ = (UniqueConstraint("refinement_id", "number"),)

    refinement_id: Mapped[UUID] = part_of("refinement")
    number: Mapped[int]
    stage: Mapped[CycleStage] = mapped_column(default="labelling")
    outcome: Mapped[CycleOutcome | None] = mapped_column(Document(CycleOutcome))
    detector_id: Mapped[UUID | None] = reference("detector")

    refinement: Mapped["Refinement"] = relationship(back_populates="cycles")
    detector: Mapped[Detector | None] = relationship(lazy="joined")
    job: Mapped[Job] = relationship(
        primaryjoin="Cycle.id == foreign(Job.target_id)", viewonly=True, lazy="joined"
    )


class Refinement(Record):
    __tablename__ = "refinement"

    camera_id: Mapped[UUID] = reference("camera")
    base_detector_id: Mapped[UUID] = reference("detector")
    recipe: Mapped[Recipe]
    planned_cycles: Mapped[int]
    video_ids: Mapped[list[UUID]] = mapped_column(Document(list[UUID]))

    camera: Mapped[Camera] = relationship(lazy="joined")
    base_detector: Mapped[Detector] = relationship(lazy="joined")
    cycles: Mapped[list[Cycle]] = relationship(
        back_populates="refinement", order_by=Cycle.number, lazy="selectin"
    )

    @property
    def outcomes(self) -> list[CycleOutcome]:
        return [cycle.outcome for cycle in self.cycles if cycle.outcome]

    @property
    def state(self) -> str:
        """That of the last cycle's job, since finishing one cycle queues the next."""
        return self.cycles[-1].job.state

    @property
    def best_cycle(self) -> int | None:
        return best_cycle(self.outcomes)

    @property
    def recommended(self) -> Detector | None:
        return self.detector_after(self.best_cycle) if self.best_cycle else None

    def detector_after(self, number: int) -> Detector:
        """Cycle 0 stands for the start."""
        detector = self.cycles[number - 1].detector if number else self.base_detector
        assert detector is not None
        return detector

    @property
    def work_dir(self) -> Path:
        """Frames and labels that the cycles share. It is removed when none is left to run."""
        return settings().folder("refinements") / self.id.hex
