from uuid import UUID

from pydantic import Field

from app.core.schemas import Edit, Input, Name, Named, Output, Prose
from app.sessions.tasks.ready_made import CAMERA_ADVICE, GENERAL_RUBRIC
from app.sessions.tasks.rubrics import RubricContent
from surehand.motion import AttemptForm


class TaskInput(Input):
    name: Name
    description: Prose = Field("", description="The instructions that trainees read")
    attempt: AttemptForm | None = Field(
        None, description="Null measures each recording whole unless it clearly rests"
    )
    stitches: int | None = Field(None, ge=1, le=200, description="In an attempt in one go")
    camera_advice: Prose = CAMERA_ADVICE
    double_rating_share: float = Field(0.2, ge=0, le=1, description="Of sessions, rated twice")
    rubric: RubricContent = GENERAL_RUBRIC


class TaskEdit(TaskInput, Edit):
    """`attempt` and `stitches` keep their values if they are left out."""

    rubric: RubricContent = Field(description="If it differs, it becomes a new version")


class ReadyMadeTask(TaskInput, Output):
    pass


class RubricOutput(Output):
    id: UUID
    version: int
    content: RubricContent


class TaskOutput(Named):
    revision: int
    description: str
    attempt: AttemptForm | None
    stitches: int | None
    camera_advice: str
    double_rating_share: float
    rubric: RubricOutput
    example_session_id: UUID | None
