from typing import Literal
from uuid import UUID

from pydantic import Field

from app.core.schemas import Edit, Email, Input, Line, Name, Output
from app.people.models import Handedness, Level


class SubjectInput(Input):
    code: Name = Field(description="The institution's id for the person")
    name: Line = ""
    email: Email | Literal[""] = Field("", description="Where an invitation goes")
    handedness: Handedness = "right"
    cohort: Line = ""
    level: Level | None = None
    consent_training: bool = Field(False, description="Models may learn from their data")
    consent_research: bool = Field(False, description="Research exports may hold their data")
    consent_example: bool = Field(False, description="Their movement may be shown to trainees")


class SubjectEdit(SubjectInput, Edit):
    correct_past_sessions: bool = Field(
        False,
        description="If the level changes, give it to their sessions of the old level or of none",
    )


class SubjectName(Output):
    id: UUID
    code: str
    name: str


class SubjectOutput(SubjectName):
    revision: int
    email: str
    handedness: Handedness
    cohort: str
    level: Level | None
    consent_training: bool
    consent_research: bool
    consent_example: bool


class ConsentChange(Input):
    subject_ids: list[UUID] = Field(min_length=1, max_length=5000)
    consent_training: bool


class Cohort(Output):
    name: str
    subjects: int
