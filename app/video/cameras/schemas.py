from uuid import UUID

from pydantic import Field

from app.core.schemas import Edit, Input, Name, Named, Output
from surehand.tracking import DetectorDrift
from surehand.video import KnownLength, Masks


class CameraInput(Input):
    name: Name


class CameraOutput(Named):
    detector: Named
    next_detector: Named | None = Field(description="Takes over when it has tracked every video")
    rollback_detector: Named | None = Field(description="The one that rolling back returns to")
    masked: bool = Field(description="Whether it hides any part of its videos")
    needs_reference: bool = Field(description="Its reference frame's video has been deleted")


class DetectorChoice(Input):
    detector_id: UUID


class DriftOutput(Output):
    drift: DetectorDrift | None = Field(description="Null if the detector does as well as it did")
    video_ids: list[UUID] = Field(description="The recent videos that a refinement may learn from")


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
