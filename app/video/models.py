from datetime import datetime
from uuid import UUID

from sqlalchemy import JSON, ColumnElement, ForeignKey, Index, literal
from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.core.columns import Analysis, Document, Editable, Record, part_of, reference
from app.core.files.models import StoredFile
from app.core.jobs.needs import Need
from app.sessions.attachments import Attachment
from app.video.detectors.models import Detector
from surehand.motion import Showing
from surehand.skill import VideoSummary, summarise_video
from surehand.tracking import LengthUnit, VideoAnalysis, VideoCorrections
from surehand.video import KnownLength, Masks

# The first migration creates this row.
FIRST_CAMERA_ID = UUID("00000000-0000-4000-8000-000000000002")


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
    measuring_revision: Mapped[int] = mapped_column(default=0)
    """Raised by every change to what its metrics depend on, other than the detector."""
    tracking_need: Mapped[Need] = mapped_column(default="met")
    next_tracking_need: Mapped[Need] = mapped_column(default="met")
    """With the detector that its camera is switching to."""
    copy_need: Mapped[Need] = mapped_column(default="now")
    """The playback copy, the thumbnails and the stills."""
    annotation_need: Mapped[Need] = mapped_column(default="met")

    camera: Mapped[Camera] = relationship(lazy="joined", innerjoin=True)
    playback: Mapped[StoredFile | None] = relationship(foreign_keys=playback_id)
    poster: Mapped[StoredFile | None] = relationship(foreign_keys=poster_id)
    strip: Mapped[StoredFile | None] = relationship(foreign_keys=strip_id)
    annotated: Mapped[StoredFile | None] = relationship(foreign_keys=annotated_id)
    trackings: Mapped[list[Tracking]] = relationship(
        primaryjoin="and_(Video.id == Tracking.video_id, Tracking.current)", viewonly=True
    )

    @classmethod
    def is_working(cls) -> ColumnElement[bool]:
        annotating = (cls.annotation_need == "now") & (cls.tracking_need != "failed")
        return cls._for_its_report("now") | annotating

    @classmethod
    def has_failed(cls) -> ColumnElement[bool]:
        return cls._for_its_report("failed")

    @classmethod
    def _for_its_report(cls, need: Need) -> ColumnElement[bool]:
        return literal(need).in_([cls.tracking_need, cls.next_tracking_need, cls.copy_need])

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


IS_SHOWN = (Tracking.video_id == Video.id) & (Tracking.detector_id == Camera.detector_id)
"""Joins a video and its camera to its trackings by that camera's active detector."""
