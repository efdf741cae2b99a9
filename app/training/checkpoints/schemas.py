from uuid import UUID

from pydantic import Field

from app.core.jobs.schemas import JobOutput
from app.core.schemas import Input, Name, Named


class CheckpointInput(Input):
    name: Name
    upload_id: UUID = Field(description="An ultralytics .pt file, or a Surehand detector's weights")


class CheckpointOutput(Named):
    detector: Named | None
    job: JobOutput
