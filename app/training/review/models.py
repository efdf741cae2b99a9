from datetime import datetime
from typing import Literal

from sqlalchemy.orm import Mapped, mapped_column

from app.core.columns import Document
from app.video.frames import VideoFrame
from surehand.detector import Corners, FrameUse

ReviewState = Literal["waiting", "corrected", "skipped"]


class ReviewFrame(VideoFrame):
    __tablename__ = "review_frame"

    use: Mapped[FrameUse]
    """Settled when the frame is queued, and never changed, so that none serves as both."""
    state: Mapped[ReviewState] = mapped_column(default="waiting")
    boxes: Mapped[list[Corners]] = mapped_column(Document(list[Corners]))
    """A model's, until the frame is corrected."""
    reviewed_at: Mapped[datetime | None]
