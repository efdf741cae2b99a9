from uuid import UUID

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.core.columns import Document, Record, part_of, reference
from app.core.jobs.models import Job
from app.people.models import Level
from app.sessions.tasks.models import Task
from surehand.skill import FittedModel, InputKind, ModelCard, Recipe, SkillScore, Target


class SkillModel(Record):
    """One version of a task's model. Once its job has filled it in, only its flags change."""

    __tablename__ = "skill_model"
    __table_args__ = (UniqueConstraint("task_id", "version"),)

    task_id: Mapped[UUID] = reference("task")
    version: Mapped[int]
    input_kind: Mapped[InputKind] = mapped_column(default="glove")
    recipe: Mapped[Recipe]
    target: Mapped[Target]
    layout: Mapped[str | None]
    """Which glove's sessions it learns from; None asks for the most common."""
    active: Mapped[bool] = mapped_column(default=False)
    learnt_from_erased: Mapped[bool] = mapped_column(default=False)
    card: Mapped[ModelCard | None] = mapped_column(Document(ModelCard))
    fitted: Mapped[FittedModel | None] = mapped_column(Document(FittedModel), deferred=True)
    assessment_ids: Mapped[list[UUID] | None] = mapped_column(Document(list[UUID]), deferred=True)
    tracking_ids: Mapped[list[UUID] | None] = mapped_column(Document(list[UUID]), deferred=True)
    """With `assessment_ids`, the training set."""
    learnt_levels: Mapped[dict[UUID, Level] | None] = mapped_column(
        Document(dict[UUID, Level]), deferred=True
    )
    """By session, as they were in training. None for a model of ratings."""

    task: Mapped[Task] = relationship(lazy="joined")
    job: Mapped[Job] = relationship(
        primaryjoin="SkillModel.id == foreign(Job.target_id)", viewonly=True, lazy="joined"
    )


class Score(Record):
    """What one model made of an assessment, of a tracking, or of the two together."""

    __tablename__ = "score"

    session_id: Mapped[UUID] = part_of("session")
    assessment_id: Mapped[UUID | None] = part_of("assessment")
    tracking_id: Mapped[UUID | None] = part_of("tracking")
    model_id: Mapped[UUID] = part_of("skill_model")
    result: Mapped[SkillScore] = mapped_column(Document(SkillScore))
    value: Mapped[float | None]
    """Copied from the result, for curves and dashboards."""
