from uuid import UUID

from pydantic import Field

from app.core.schemas import Input, Output


class OffsetInput(Input):
    file_id: UUID
    offset_s: float | None = Field(ge=-(10**6), le=10**6, description="If null, it is found again")


class FileOffset(Output):
    file_id: UUID = Field(description="A video or a recording")
    offset_s: float | None = Field(
        description="Real seconds from the reference's start to this file's; negative if earlier"
    )
    set_by_hand: bool
    reason: str | None = Field(description="Why there is no offset")


class SessionAlignment(Output):
    reference_id: UUID | None = Field(description="The session's first video that is not broken")
    files: list[FileOffset] = Field(description="Its other videos, and its recordings")
