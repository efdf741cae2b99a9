from uuid import UUID

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.columns import Document, Record, part_of
from app.videos.models import Video


class ReferenceFrame(Record):
    """The view that a camera's masks and scale were drawn on.

    It is a moment of an original and not a picture, so that nothing of it outlives the video.
    """

    __tablename__ = "reference_frame"

    camera_id: Mapped[UUID] = mapped_column(ForeignKey("camera.id"), unique=True)
    video_id: Mapped[UUID] = part_of("video")
    time_s: Mapped[float]
    landmarks: Mapped[list[tuple[float, float]]] = mapped_column(
        Document(list[tuple[float, float]])
    )

    video: Mapped[Video] = relationship(lazy="joined")
    """Joined, which finds it in the bin too: it serves for matching until the bin is emptied."""

    @property
    def in_bin(self) -> bool:
        return self.video.binned_at is not None
