from datetime import date, datetime
from uuid import UUID

from pydantic import Field, computed_field

from app.core.jobs.schemas import JobOutput
from app.core.schemas import Input, Line, Named, Output
from app.people.subjects.schemas import SubjectName
from surehand.skill import (
    CohortFigures,
    InputKind,
    LevelCount,
    ModelCard,
    Overlay,
    Recipe,
    Target,
    levels_too_small,
)


class SkillModelInput(Input):
    task_id: UUID
    input_kind: InputKind = "glove"
    recipe: Recipe = "default"
    target: Target = "level"
    layout: Line | None = Field(None, description="A glove; if null, that with the most sessions")


class SkillModelSummary(Output):
    id: UUID
    created_at: datetime
    task: Named
    version: int
    input_kind: InputKind
    recipe: Recipe
    target: Target
    card: ModelCard | None


class SkillModelOutput(SkillModelSummary):
    active: bool
    learnt_from_erased: bool = Field(description="Someone in its training set has been erased")
    layout: str | None
    job: JobOutput
    outdated: bool = Field(
        False, description="It cannot score new videos: a detector or the metrics have changed"
    )
    relabelled_sessions: int = Field(
        0, description="How many that it learnt from have another level now. If any, train again"
    )


class GloveInUse(Output):
    layout: str
    name: str
    sessions: int


class LeftOutSubject(Output):
    subject: SubjectName
    sessions: int


class InputCounts(Output):
    """The task's sessions that have each input measured."""

    glove: int
    video: int
    both: int


class TrainingData(Output):
    """What a model would learn from now, and how many sessions it would leave out, by reason."""

    people: int
    sessions: int
    levels: list[LevelCount]
    cameras: int
    inputs: InputCounts
    layout: str | None
    gloves: list[GloveInUse]
    without_consent: list[LeftOutSubject]
    without_input: int
    without_label: int
    unscorable: int
    of_another_glove: int
    measured_otherwise: int = Field(
        description="Whole where most are by repetition or the reverse, or from other sensors"
    )
    of_older_metrics: int = Field(description="Their videos must be tracked again")

    @computed_field  # type: ignore[prop-decorator]
    @property
    def small_levels(self) -> list[LevelCount]:
        """Those of `levels` that a model of the level would leave out, for too few people."""
        return levels_too_small(self.levels)


class TaskFigures(Output):
    layout: str | None
    gloves: list[GloveInUse]
    cohorts: list[str]
    figures: CohortFigures = Field(description="`subject` is a subject's id at the institution")
    measured_otherwise: int = Field(
        description="Sessions of this glove that are not shown, since most were measured otherwise"
    )


class DatedSession(Output):
    id: UUID
    performed_on: date


class TraineeFigures(Output):
    subject: SubjectName
    left_handed: bool = Field(description="If so, they are mirrored: right is the dominant hand")
    sessions: list[DatedSession] = Field(description="Those that can be shown, the latest first")
    session_id: UUID | None
    overlay: Overlay | None
    reason: str | None = Field(description="Why there is no overlay")
