from datetime import datetime
from uuid import UUID

from pydantic import Field

from app.recordings.values import Reading, Repetition
from app.schemas import Input, Output
from app.sessions.schemas import AttachmentOutput


class DeviceChoice(Input):
    device_id: str | None = Field(None, description="Null if the file's header says enough")


class RecordingFromUpload(DeviceChoice):
    upload_id: UUID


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


class RecordingOutput(AttachmentOutput):
    device_name: str | None
    analysis: RecordingAnalysisOutput | None
