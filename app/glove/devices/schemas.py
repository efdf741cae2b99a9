from datetime import datetime

from pydantic import Field

from app.core.schemas import Edit, Input, Name, Output
from surehand.glove import Device, ReadingPreview, ReadingQuestion, SensorSetting


class DeviceInput(Input):
    name: Name
    reading: Device
    sensors: list[SensorSetting] = Field(
        [], max_length=1000, description="Answers about hands and unit, to write into `reading`"
    )


class DeviceEdit(DeviceInput, Edit):
    pass


class DeviceOutput(Output):
    id: str
    name: str
    built_in: bool
    reading: Device
    revision: int = 1
    saved_at: datetime | None = Field(None, description="When `reading` last changed")


class RecordingCounts(Output):
    total: int = Field(0, description="The recordings that this device reads")
    outdated: int = Field(0, description="Of those, read with an earlier state of it")
    in_progress: int = Field(0, description="Of those, being read now")
    failed: int = Field(0, description="Of those, up to date and yet unread")
    fitting: int = Field(0, description="Others that it fits, and would take over if read again")


class DeviceStatus(DeviceOutput):
    recordings: RecordingCounts = Field(description="All zero for a built-in device")


class ReadByDeviceOutput(Output):
    device_id: str | None = Field(description="Null with no device, or once it has been deleted")
    device_name: str | None
    device_chosen: bool = Field(description="False if the device was found by the file's columns")
    questions: list[ReadingQuestion] = Field(description="Left open. A device answers them")


class DeviceMatch(Output):
    device_id: str | None = Field(description="Null if no saved device applies")
    preview: ReadingPreview
