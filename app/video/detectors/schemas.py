from datetime import datetime
from uuid import UUID

from pydantic import Field

from app.core.schemas import Input, Name, Named, Output
from surehand.tracking import DetectorDrift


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


class DetectorOutput(Named):
    learnt_from_erased: bool = Field(description="It learnt from someone who has been erased")
    finds_hands: bool = Field(description="If not, it can be refined and not activated")
    created_at: datetime


class DriftOutput(Output):
    drift: DetectorDrift | None = Field(description="Null if the detector does as well as it did")
    video_ids: list[UUID] = Field(description="The recent videos that a refinement may learn from")


class TeacherOutput(Output):
    backbone_supplied: bool = Field(description="If not, a refinement tries to download it")
