from datetime import datetime
from typing import Literal
from uuid import UUID

from sqlalchemy import Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from app.core.columns import Record, now, part_of

JobKind = Literal[
    "read_recording",
    "assess_session",
    "copy_video",
    "annotate_video",
    "track_video",
    "train_model",
    "score_task",
    "refine_cycle",
    "build_dataset",
    "import_checkpoint",
    "pretrain_detector",
    "compare_detectors",
    "fill_demo",
]
JobState = Literal["queued", "running", "done", "failed", "cancelled"]
Queue = Literal["analysis", "training"]

TRAINING_KINDS: tuple[JobKind, ...] = (
    "train_model",
    "refine_cycle",
    "build_dataset",
    "pretrain_detector",
    "compare_detectors",
)
COPY_KINDS: tuple[JobKind, ...] = ("copy_video", "annotate_video")
LIVE: tuple[JobState, ...] = ("queued", "running")


class Job(Record):
    """One piece of work on one record. Asking for the same work again reuses the row."""

    __tablename__ = "job"
    __table_args__ = (
        UniqueConstraint("target_id", "kind", "variant"),
        Index(None, "state", "queue", "queued_at"),
    )

    kind: Mapped[JobKind]
    target_id: Mapped[UUID]
    variant: Mapped[str]
    """Tells apart jobs of one kind on one target: the detector, when tracking a video."""
    session_id: Mapped[UUID | None] = part_of("session")
    queue: Mapped[Queue]
    state: Mapped[JobState]
    attempt: Mapped[int] = mapped_column(default=0)
    """Rises with every claim. Only the holder of the present number may write."""
    interruptions: Mapped[int]
    progress: Mapped[float]
    error: Mapped[str | None]
    queued_at: Mapped[datetime]
    deadline: Mapped[datetime]
    """When a running job's lease ends, or a queued job's message is taken to be lost."""
    updated_at: Mapped[datetime] = mapped_column(default=now, onupdate=now, index=True)
