from datetime import datetime
from uuid import UUID

from sqlalchemy import JSON, ColumnElement, and_
from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.core.columns import Analysis, Document, Editable, now, part_of, reference
from app.core.files.models import StoredFile
from app.core.jobs.needs import Need
from app.glove.values import READING_VERSION, CountedRecording, Reading, Repetition, Trim
from app.sessions.attachments import Attachment
from surehand.glove import (
    BUILT_IN_DEVICES,
    Device,
    GloveSummary,
    ReadingQuestion,
    Signals,
    load_recording,
)
from surehand.motion import AttemptForm, Basis, Metric, Showing, Span


class SavedDevice(Editable):
    __tablename__ = "device"

    name: Mapped[str] = mapped_column(unique=True)
    reading: Mapped[Device] = mapped_column(Document(Device))
    saved_at: Mapped[datetime] = mapped_column(default=now)
    """When `reading` last changed. A new name leaves it alone."""


class ReadByDevice:
    """What a recording remembers of the device that reads it."""

    device: Mapped[Device | None] = mapped_column(Document(Device))
    """A copy, which outlives edits and deletion. None when the file's own header is followed."""
    device_name: Mapped[str | None]
    saved_device_id: Mapped[UUID | None] = reference("device", on_delete="SET NULL")
    device_saved_at: Mapped[datetime | None]
    """The saved device's `saved_at` when the copy was taken."""
    device_chosen: Mapped[bool] = mapped_column(default=False)
    """Someone chose the device, or the header, so no other device applies itself."""
    columns_key: Mapped[str | None] = mapped_column(index=True)
    """Alike for files with the same columns. None until a worker has found them."""
    questions: Mapped[list[ReadingQuestion]] = mapped_column(
        Document(list[ReadingQuestion]), default=list
    )
    """What the last reading left open."""

    @property
    def device_id(self) -> str | None:
        if self.saved_device_id:
            return str(self.saved_device_id)
        keys = {entry.name: key for key, entry in BUILT_IN_DEVICES.items()}
        return keys.get(self.device_name or "")


class RecordingAnalysis(Analysis):
    """One reading of one file. Editing its repetitions adds a row that shares the signals."""

    __tablename__ = "recording_analysis"

    recording_id: Mapped[UUID] = part_of("recording")
    device: Mapped[Device | None] = mapped_column(Document(Device))
    signals_id: Mapped[UUID] = reference("stored_file")
    reading: Mapped[Reading] = mapped_column(Document(Reading))
    repetitions: Mapped[list[Repetition]] = mapped_column(Document(list[Repetition]))
    edited: Mapped[bool] = mapped_column(default=False)
    trim: Mapped[Trim | None] = mapped_column(Document(Trim))
    form: Mapped[AttemptForm | None]
    """The task's, by which repetitions were looked for."""
    version: Mapped[int] = mapped_column(default=READING_VERSION)

    signals: Mapped[StoredFile] = relationship(lazy="joined")

    @property
    def counted_spans(self) -> tuple[Span, ...]:
        return tuple((each.start_s, each.end_s) for each in self.repetitions if not each.excluded)

    def load_signals(self) -> Signals:
        return load_recording(self.signals.path)


class Recording(ReadByDevice, Attachment):
    __tablename__ = "recording"

    reading_need: Mapped[Need] = mapped_column(default="met")

    analysis: Mapped[RecordingAnalysis | None] = relationship(
        primaryjoin=lambda: and_(
            Recording.id == RecordingAnalysis.recording_id, RecordingAnalysis.current
        ),
        viewonly=True,
    )

    @classmethod
    def is_working(cls) -> ColumnElement[bool]:
        return cls.reading_need == "now"

    @classmethod
    def has_failed(cls) -> ColumnElement[bool]:
        return cls.reading_need == "failed"


class Assessment(Analysis):
    """The metrics and features of those of a session's recordings that count."""

    __tablename__ = "assessment"

    session_id: Mapped[UUID] = part_of("session")
    recording_analysis_ids: Mapped[list[UUID]] = mapped_column(Document(list[UUID]))
    left_handed: Mapped[bool]
    summary: Mapped[GloveSummary] = mapped_column(Document(GloveSummary), deferred=True)
    showing: Mapped[Showing] = mapped_column(Document(Showing))
    counted: Mapped[list[CountedRecording]] = mapped_column(Document(list[CountedRecording]))
    # Copied from the summary, so that reports and lists need not load its 781 features.
    basis: Mapped[Basis] = mapped_column(Document(Basis))
    layout: Mapped[str]
    metrics: Mapped[list[Metric]] = mapped_column(Document(list[Metric]))
    values: Mapped[dict[str, float]] = mapped_column(JSON)
    unscorable: Mapped[str | None]
