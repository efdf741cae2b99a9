from datetime import datetime
from typing import Self
from uuid import UUID

from pydantic import Field, model_validator

from app.core.schemas import Input, Named, Output, Prose


class CommentInput(Input):
    text: Prose = Field(min_length=1)
    video_id: UUID | None = None
    time_s: float | None = Field(None, ge=0, description="The moment of that video")

    @model_validator(mode="after")
    def _a_moment_is_of_a_video(self) -> Self:
        if self.time_s is not None and self.video_id is None:
            raise ValueError("time_s needs the video_id that it is a moment of")
        return self


class CommentOutput(Output):
    id: UUID
    created_at: datetime
    author: Named
    video_id: UUID | None
    time_s: float | None
    text: str
