from uuid import UUID

from pydantic import Field

from app.schemas import Input, Line, Name, Output
from app.subjects.models import Handedness, Level


class SubjectInput(Input):
    code: Name = Field(description="The institution's id for the person")
    name: Line = ""
    handedness: Handedness = "right"
    cohort: Line = ""
    level: Level | None = None
    consent_training: bool = Field(False, description="Models may learn from their data")
    consent_example: bool = Field(False, description="Their movement may be shown to trainees")


class SubjectName(Output):
    id: UUID
    code: str
    name: str


class SubjectOutput(SubjectName):
    handedness: Handedness
    cohort: str
    level: Level | None
    consent_training: bool
    consent_example: bool


class ConsentChange(Input):
    subject_ids: list[UUID] = Field(min_length=1, max_length=5000)
    consent_training: bool
