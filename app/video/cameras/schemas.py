from uuid import UUID

from pydantic import Field

from app.core.schemas import Edit, Input, Named, Output
from surehand.video import KnownLength, Masks


class FrameChoice(Input):
    video_id: UUID = Field(description="One of the camera's videos")
    time_s: float = Field(ge=0, le=10**6)


class ViewEdit(Edit):
    reference_frame: FrameChoice | None = Field(description="Needed for regions and for a length")
    masks: Masks
    known_length: KnownLength | None


class ReferenceFrameOutput(Output):
    video_id: UUID
    time_s: float
    in_bin: bool = Field(description="It holds until the bin is emptied")


class CameraView(Named):
    revision: int
    reference_frame: ReferenceFrameOutput | None
    masks: Masks
    known_length: KnownLength | None
    videos: int
    videos_waiting: int = Field(description="Those that have no playback copy at present")
