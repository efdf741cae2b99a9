from datetime import datetime
from uuid import UUID

from pydantic import Field

from app.devices.schemas import ReadByDeviceOutput
from app.recordings.values import Reading, Repetition
from app.schemas import Input, Output
from app.sessions.schemas import AttachmentOutput


class DeviceChoice(Input):
    device_id: str | None = Field(None, description="Null to follow the file's own header")


class RecordingFromUpload(Input):
    upload_id: UUID
    device_id: str | None = Field(None, description="Null for the saved device with its columns")


class RepetitionsEdit(Input):
    analysis_id: UUID = Field(description="The analysis whose repetitions were edited")
    repetitions: list[Repetition] = Field(max_length=5000)


class RecordingAnalysisOutput(Output):
    id: UUID
    created_at: datetime
    code_version: str
    reading: Reading
    repetitions: list[Repetition]
    edited: bool


class RecordingOutput(ReadByDeviceOutput, AttachmentOutput):
    analysis: RecordingAnalysisOutput | None
