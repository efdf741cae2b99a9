from datetime import datetime
from uuid import UUID

from sqlalchemy import JSON, Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.columns import Analysis, Document, part_of, reference
from app.detectors.models import Camera, Detector
from app.files.models import StoredFile
from app.sessions.attachment import Attachment
from surehand.motion import Showing
from surehand.skill import VideoSummary, summarise_video
from surehand.tracking import LengthUnit, VideoAnalysis, VideoCorrections


class Tracking(Analysis):
    """The hands that one detector found in one video. A video has a current one a detector."""

    __tablename__ = "tracking"

    video_id: Mapped[UUID] = part_of("video")
    detector_id: Mapped[UUID] = reference("detector")
    left_handed: Mapped[bool]
    hands_swapped: Mapped[bool]
    metric_version: Mapped[int]
    result: Mapped[VideoAnalysis] = mapped_column(Document(VideoAnalysis))
    values: Mapped[dict[str, float]] = mapped_column(JSON)
    """The metrics' numbers, for curves and dashboards; empty if the video is incomplete."""
    unit: Mapped[LengthUnit] = mapped_column(default="hand-widths")
    width_values: Mapped[dict[str, float]] = mapped_column(JSON)
    """The same in hand-widths whatever `unit` is, which compare with unscaled videos'."""
    showing: Mapped[Showing] = mapped_column(Document(Showing))
    corrections: Mapped[VideoCorrections] = mapped_column(Document(VideoCorrections))
    tracks_id: Mapped[UUID] = reference("stored_file")

    detector: Mapped[Detector] = relationship()
    tracks: Mapped[StoredFile] = relationship(lazy="joined")

    def summary(self, view: str) -> VideoSummary:
        """What a skill model is given of it."""
        return summarise_video(
            self.result, self.width_values, camera=view, detector=str(self.detector_id)
        )


class Video(Attachment):
    __tablename__ = "video"
    __table_args__ = (Index(None, "created_at"),)

    camera_id: Mapped[UUID] = reference("camera")
    playback_id: Mapped[UUID | None] = reference("stored_file")
    """None until a copy with the camera's present masks has been made."""
    poster_id: Mapped[UUID | None] = reference("stored_file")
    strip_id: Mapped[UUID | None] = reference("stored_file")
    annotated_id: Mapped[UUID | None] = reference("stored_file")
    blurred_share: Mapped[float] = mapped_column(default=0)
    """Of the playback copy's frames, those in which all but the hands is blurred."""
    hands_digest: Mapped[str | None]
    """Of the boxes that were left sharp in those frames."""
    sound_kept: Mapped[bool] = mapped_column(default=False)
    """Whether the playback copy was made while the lab kept sound."""
    masks_changed_at: Mapped[datetime | None]
    hands_swapped: Mapped[bool] = mapped_column(default=False)
    """An educator's correction, for a mirrored picture or a camera whose side was misjudged."""
    corrections: Mapped[VideoCorrections] = mapped_column(
        Document(VideoCorrections), default=VideoCorrections
    )

    camera: Mapped[Camera] = relationship(lazy="joined", innerjoin=True)
    playback: Mapped[StoredFile | None] = relationship(foreign_keys=playback_id)
    poster: Mapped[StoredFile | None] = relationship(foreign_keys=poster_id)
    strip: Mapped[StoredFile | None] = relationship(foreign_keys=strip_id)
    annotated: Mapped[StoredFile | None] = relationship(foreign_keys=annotated_id)
    trackings: Mapped[list[Tracking]] = relationship(
        primaryjoin="and_(Video.id == Tracking.video_id, Tracking.current)", viewonly=True
    )

    @property
    def playable(self) -> bool:
        return self.playback_id is not None

    @property
    def has_annotated(self) -> bool:
        return self.annotated_id is not None

    @property
    def may_train(self) -> bool:
        return self.session.subject.consent_training

    @property
    def tracking(self) -> Tracking | None:
        """The one to show: that of the camera's active detector."""
        return next((t for t in self.trackings if t.detector_id == self.camera.detector_id), None)


IS_SHOWN = (Tracking.video_id == Video.id) & (Tracking.detector_id == Camera.detector_id)
"""Joins a video and its camera to its trackings by that camera's active detector."""
