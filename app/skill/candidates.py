"""A task's measured glove sessions: what models, figures and comparisons draw on."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from sqlalchemy import func, select

from app.database import Db
from app.ratings.models import Rating
from app.recordings.models import Assessment, Recording
from app.sessions.models import Session
from app.skill.schemas import GloveInUse
from app.subjects.models import Level, Subject
from app.tasks.models import Task
from surehand.skill.examples import Example


@dataclass(frozen=True)
class Candidate:
    assessment_id: UUID
    session_id: UUID
    layout: str
    unscorable: str | None
    subject: Subject
    level: Level | None
    rating: float | None
    device_name: str | None


def of_task(db: Db, task_id: UUID) -> list[Candidate]:
    """By subject and then by date, an order that makes training repeatable."""
    rating = select(func.avg(Rating.score)).where(
        Rating.session_id == Session.id, Rating.scale == db.get_one(Task, task_id).rubric.scale
    )
    device = select(func.max(Recording.device_name)).where(Recording.session_id == Session.id)
    rows = db.execute(
        select(
            Assessment.id,
            Session.id,
            Assessment.layout,
            Assessment.unscorable,
            Subject,
            Session.level,
            rating.scalar_subquery(),
            device.scalar_subquery(),
        )
        .select_from(Assessment)
        .join(Session)
        .join(Subject)
        .where(Session.task_id == task_id, Assessment.current)
        .order_by(Subject.code, Session.performed_on, Session.created_at)
    )
    return [Candidate(*row) for row in rows]


def gloves_in_use(candidates: Sequence[Candidate]) -> list[GloveInUse]:
    """The most used first. Sessions of different gloves cannot be compared."""
    names = {each.layout: each.device_name for each in candidates if each.device_name}
    counts = Counter(each.layout for each in candidates).most_common()
    return [
        GloveInUse(layout=layout, name=names.get(layout, f"Glove {layout[-4:]}"), sessions=count)
        for layout, count in counts
    ]


def most_used_layout(candidates: Sequence[Candidate]) -> str | None:
    return next((glove.layout for glove in gloves_in_use(candidates)), None)


def as_examples(db: Db, candidates: Sequence[Candidate]) -> list[Example]:
    """Load the features. Sessions and subjects appear by their opaque ids."""
    wanted = Assessment.id.in_([each.assessment_id for each in candidates])
    summaries = dict(db.execute(select(Assessment.id, Assessment.summary).where(wanted)).all())
    return [
        Example(
            id=str(each.session_id),
            subject=str(each.subject.id),
            level=each.level,
            rating=each.rating,
            summary=summaries[each.assessment_id],
        )
        for each in candidates
    ]
