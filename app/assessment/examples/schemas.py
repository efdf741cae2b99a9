from uuid import UUID

from pydantic import Field

from app.core.schemas import Input, Output


class ExampleChoice(Input):
    session_id: UUID | None


class TaskGuide(Output):
    practice_url: str = Field(description="The page where a trainee uploads their own practice")
    has_clip: bool
