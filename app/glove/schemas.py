from datetime import datetime
from uuid import UUID

from pydantic import Field

from app.core.schemas import Input, Output
from app.glove.devices.schemas import ReadByDeviceOutput
from app.glove.values import Reading, Repetition, Trim
from app.sessions.schemas import AttachmentOutput


class DeviceChoice(Input):
    device_id: str | None = Field(None, description="Null to follow the file's own header")


class RecordingFromUpload(Input):
    upload_id: UUID
    device_id: str | None = Field(None, description="Null for the saved device with its columns")


class RepetitionsEdit(Input):
    analysis_id: UUID = Field(description="The analysis whose repetitions were edited")
    repetitions: list[Repetition] = Field(
        max_length=5000, description="In an attempt in one go, its stitches"
    )
    trim: Trim | None = Field(
        None, description="An attempt in one go. If left out it stays; null has it found again"
    )


class RecordingAnalysisOutput(Output):
    id: UUID
    created_at: datetime
    code_version: str
    reading: Reading
    repetitions: list[Repetition]
    edited: bool
    trim: Trim | None


class RecordingOutput(ReadByDeviceOutput, AttachmentOutput):
    analysis: RecordingAnalysisOutput | None
