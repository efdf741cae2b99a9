from datetime import date, datetime
from typing import Literal
from uuid import UUID

from pydantic import Field

from app.assessment.progress.measures import Measure, MeasureKey
from app.assessment.progress.models import PassMarkMethod
from app.core.schemas import Input, Named, Output, Prose
from app.people.subjects.schemas import SubjectName
from app.sessions.models import SessionKind
from surehand.skill import GroupContrast

Outcome = Literal["passed", "below_mark", "critical_error", "awaiting_rating", "not_judged"]
ProgressStatus = Literal["signed_off", "ready", "improving", "stalled", "starting", "absent"]


class PassMarkInput(Input):
    replaces_version: int = Field(ge=0, description="The version in force, or 0 if there is none")
    measure: MeasureKey = "rating"
    cutoff: float | None = Field(None, description="If null, it is set by contrasting groups")


class PassMarkOutput(Output):
    id: UUID
    created_at: datetime
    version: int
    measure: Measure
    cutoff: float
    method: PassMarkMethod
    evidence: GroupContrast | None
    set_by: Named


class PassMarkOptions(Output):
    measures: list[Measure] = Field(description="Those that this task has figures for")
    contrast: GroupContrast | None
    reason: str | None = Field(description="Why the groups cannot be contrasted")


class SignOffInput(Input):
    note: Prose = ""


class SignOffOutput(Output):
    created_at: datetime
    signed_by: Named
    pass_mark_version: int | None
    note: str


class Standing(Output):
    """One subject on one task. Only tests count towards being ready."""

    task_id: UUID
    status: ProgressStatus
    reason: str
    practices: int
    tests: int
    tests_passed: int
    last_session_id: UUID | None
    last_performed_on: date | None
    sign_off: SignOffOutput | None


class DashboardRow(Output):
    subject: SubjectName
    cohort: str
    standings: list[Standing] = Field(description="One for each task, in the order of their names")


class CurvePoint(Output):
    session_id: UUID
    performed_on: date
    kind: SessionKind
    value: float
    outcome: Outcome


class LearningCurve(Output):
    measure: Measure
    points: list[CurvePoint]
    left_out: int = Field(description="Attempts whose figures cannot be compared with these")
    cutoff: float | None = Field(description="The pass mark, if it judges these figures")


class TaskProgress(Output):
    task: Named
    standing: Standing
    pass_mark: PassMarkOutput | None
    curves: list[LearningCurve] = Field(description="The most telling first")
