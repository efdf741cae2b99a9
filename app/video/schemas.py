from datetime import datetime
from uuid import UUID

from pydantic import Field

from app.core.schemas import Input, Named, Output
from app.sessions.schemas import AttachmentOutput, SessionOutput
from surehand.tracking import VideoAnalysis, VideoCorrections


class VideoFromUpload(Input):
    upload_id: UUID
    camera_id: UUID | None = Field(None, description="If null, the lab's first camera set-up")


class CameraChoice(Input):
    camera_id: UUID


class HandsChoice(Input):
    swapped: bool


class TrackingOutput(Output):
    id: UUID
    created_at: datetime
    code_version: str
    detector: Named
    result: VideoAnalysis


class VideoOutput(AttachmentOutput):
    camera: Named
    playable: bool
    blurred_share: float = Field(description="Of its frames, those that show only the hands")
    has_annotated: bool = Field(description="Whether its annotated copy can be downloaded")
    hands_swapped: bool
    corrections: VideoCorrections
    tracking: TrackingOutput | None


class VideoRow(VideoOutput):
    session: SessionOutput
    may_train: bool = Field(description="Whether its subject has consented to model training")
