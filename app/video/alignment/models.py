from uuid import UUID

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped

from app.core.columns import Record, part_of


class Alignment(Record):
    """When another video or a recording starts, counted from the start of a reference video."""

    __tablename__ = "alignment"
    __table_args__ = (
        UniqueConstraint("reference_id", "video_id"),
        UniqueConstraint("reference_id", "recording_id"),
    )

    reference_id: Mapped[UUID] = part_of("video")
    video_id: Mapped[UUID | None] = part_of("video")
    recording_id: Mapped[UUID | None] = part_of("recording")
    offset_s: Mapped[float | None]
    reason: Mapped[str | None]
    searched: Mapped[str | None]
    """Names the data that were compared, so that new data are searched again. None if set."""

    @property
    def file_id(self) -> UUID | None:
        return self.video_id or self.recording_id
