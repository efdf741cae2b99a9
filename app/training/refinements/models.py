from datetime import datetime
from pathlib import Path
from typing import Literal
from uuid import UUID

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.core.columns import Document, Record, now, part_of, reference
from app.core.jobs.models import Job, JobState
from app.core.settings import settings
from app.video.detectors.models import Detector
from app.video.frames import VideoFrame
from app.video.models import Camera
from surehand.detector import (
    CycleOutcome,
    CyclePlan,
    MarkedBox,
    NextCycle,
    PaperFilters,
    RefinementRecipe,
    StillKind,
    best_cycle,
    estimate_seconds_left,
    next_cycle,
)

CycleStage = Literal["labelling", "filtering", "training", "evaluating", "done"]
RefinementPhase = Literal["working", "paused", "done", "failed", "cancelled"]
RefinementState = JobState | Literal["paused"]


class Cycle(Record):
    __tablename__ = "cycle"
    __table_args__ = (UniqueConstraint("refinement_id", "number"),)

    refinement_id: Mapped[UUID] = part_of("refinement")
    number: Mapped[int]
    stage: Mapped[CycleStage] = mapped_column(default="labelling")
    started_at: Mapped[datetime | None]
    """Of its latest attempt."""
    outcome: Mapped[CycleOutcome | None] = mapped_column(Document(CycleOutcome))
    detector_id: Mapped[UUID | None] = reference("detector")

    refinement: Mapped["Refinement"] = relationship(back_populates="cycles")
    detector: Mapped[Detector | None] = relationship(lazy="joined")
    job: Mapped[Job] = relationship(
        primaryjoin="Cycle.id == foreign(Job.target_id)", viewonly=True, lazy="joined"
    )


class CycleStill(VideoFrame):
    """A frame that shows what a cycle did."""

    __tablename__ = "cycle_still"

    cycle_id: Mapped[UUID] = part_of("cycle")
    kind: Mapped[StillKind]
    boxes: Mapped[list[MarkedBox]] = mapped_column(Document(list[MarkedBox]))


class Refinement(Record):
    __tablename__ = "refinement"

    camera_id: Mapped[UUID] = reference("camera")
    base_detector_id: Mapped[UUID] = reference("detector")
    recipe: Mapped[RefinementRecipe]
    filters: Mapped[PaperFilters]
    planned_cycles: Mapped[int]
    stops_early: Mapped[bool]
    phase: Mapped[RefinementPhase] = mapped_column(default="working")
    pausing: Mapped[bool] = mapped_column(default=False)
    video_ids: Mapped[list[UUID]] = mapped_column(Document(list[UUID]))
    review_frame_ids: Mapped[list[UUID]] = mapped_column(Document(list[UUID]))
    """Those corrected before it started, so that all its cycles are scored on the same ones."""

    camera: Mapped[Camera] = relationship(lazy="joined")
    base_detector: Mapped[Detector] = relationship(lazy="joined")
    cycles: Mapped[list[Cycle]] = relationship(
        back_populates="refinement", order_by=Cycle.number, lazy="selectin"
    )

    @property
    def outcomes(self) -> list[CycleOutcome]:
        return [cycle.outcome for cycle in self.cycles if cycle.outcome]

    @property
    def state(self) -> RefinementState:
        """Its phase, with how the work is going while there is any."""
        if self.phase != "working":
            return self.phase
        return "queued" if self.cycles[-1].job.state == "queued" else "running"

    @property
    def upcoming(self) -> NextCycle | None:
        return next_cycle(self.outcomes, CyclePlan(self.planned_cycles, self.stops_early))

    @property
    def finds_hands(self) -> bool:
        return self.base_detector.finds_hands

    @property
    def best_cycle(self) -> int | None:
        return best_cycle(self.outcomes)

    @property
    def recommended(self) -> Detector | None:
        """Only if the camera's detector is among those that the best cycle was compared with."""
        compared = [self.base_detector, *(cycle.detector for cycle in self.cycles)]
        if self.best_cycle and self.camera.chosen_detector in compared:
            return self.detector_after(self.best_cycle)
        return None

    @property
    def seconds_left(self) -> float | None:
        cycle = self.cycles[-1]
        if cycle.job.state != "running" or cycle.started_at is None:
            return None
        return estimate_seconds_left(
            self.recipe,
            number=cycle.number,
            elapsed_s=(now() - cycle.started_at).total_seconds(),
            share=cycle.job.progress,
            cycles_after=0 if self.pausing else self.planned_cycles - cycle.number,
        )

    def detector_after(self, number: int) -> Detector:
        """Cycle 0 stands for the start."""
        detector = self.cycles[number - 1].detector if number else self.base_detector
        assert detector is not None
        return detector

    @property
    def work_dir(self) -> Path:
        """Frames and labels that the cycles share. It is removed when none is left to run."""
        return settings().folder("refinements") / self.id.hex
