"""A task's measured sessions: what models, figures and comparisons draw on."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import lazyload

from app.database import Db
from app.ratings.models import Rating
from app.recordings.models import Assessment, Recording
from app.sessions.models import Session
from app.skill import footage
from app.skill.schemas import GloveInUse, InputCounts
from app.subjects.models import Level, Subject
from app.tasks.models import Task
from app.videos.models import Tracking, Video
from surehand.glove.summary import GloveSummary
from surehand.skill.examples import Example
from surehand.skill.inputs import (
    BEST_INFORMED_FIRST,
    InputKind,
    Summary,
    VideoSummary,
    combine,
    possible_kinds,
)


class GloveInput(NamedTuple):
    assessment_id: UUID
    layout: str
    unscorable: str | None
    device_name: str | None


class VideoInput(NamedTuple):
    tracking_id: UUID
    summary: VideoSummary


@dataclass(frozen=True)
class Candidate:
    """It has the inputs that were asked for, and no others."""

    session_id: UUID
    subject: Subject
    level: Level | None
    rating: float | None
    glove: GloveInput | None
    video: VideoInput | None

    @property
    def layout(self) -> str | None:
        return self.glove.layout if self.glove else None

    @property
    def video_version(self) -> int:
        return self.video.summary.metric_version if self.video else 0

    @property
    def scorable(self) -> bool:
        parts = (self.glove, self.video.summary if self.video else None)
        return not any(part.unscorable for part in parts if part)


def of_task(db: Db, task_id: UUID, input_kind: InputKind) -> list[Candidate]:
    """Those that have the input, by subject and then by date, which makes training repeatable."""
    rating = select(func.avg(Rating.score)).where(
        Rating.session_id == Session.id, Rating.scale == db.get_one(Task, task_id).rubric.scale
    )
    of_the_task = Session.task_id == task_id
    gloves = _gloves(db, of_the_task) if input_kind != "video" else {}
    videos = _videos(db, of_the_task) if input_kind != "glove" else {}
    sessions = db.execute(
        select(Session.id, Subject, Session.level, rating.scalar_subquery())
        .join(Subject)
        .where(of_the_task)
        .order_by(Subject.code, Session.performed_on, Session.created_at)
    )
    return [
        Candidate(i, subject, level, mean, gloves.get(i), videos.get(i))
        for i, subject, level, mean in sessions
        if input_kind in possible_kinds(glove=i in gloves, video=i in videos)
    ]


def _gloves(db: Db, which: ColumnElement[bool]) -> dict[UUID, GloveInput]:
    device = select(func.max(Recording.device_name)).where(Recording.session_id == Session.id)
    columns = (Assessment.id, Assessment.layout, Assessment.unscorable, device.scalar_subquery())
    query = select(Session.id, *columns).select_from(Session).join(Assessment)
    return {
        row[0]: GloveInput(*row[1:]) for row in db.execute(query.where(which, Assessment.current))
    }


def _videos(db: Db, which: ColumnElement[bool]) -> dict[UUID, VideoInput]:
    rows = db.execute(
        select(Session.id, Tracking, Video.camera_id)
        .select_from(Session)
        .join(Tracking, Tracking.id == footage.telling_tracking_id())
        .join(Video, Video.id == Tracking.video_id)
        .where(which)
        .options(lazyload(Tracking.tracks))
    )
    return {
        session_id: VideoInput(tracking.id, footage.summary_of(tracking, camera_id))
        for session_id, tracking, camera_id in rows
    }


def count_by_input(db: Db, task_id: UUID) -> tuple[int, InputCounts]:
    """How many sessions the task has, and how many of them have each input."""
    assessed = select(Assessment).where(Assessment.session_id == Session.id, Assessment.current)
    tracked = footage.telling_tracking_id().is_not(None)
    query = select(Session.id, assessed.exists(), tracked).where(Session.task_id == task_id)
    fed = [possible_kinds(glove=glove, video=video) for _, glove, video in db.execute(query)]
    return len(fed), InputCounts(**{k: sum(k in each for each in fed) for k in BEST_INFORMED_FIRST})


def gloves_in_use(candidates: Sequence[Candidate]) -> list[GloveInUse]:
    """The most used first. Sessions of different gloves cannot be compared."""
    gloves = [each.glove for each in candidates if each.glove]
    names = {each.layout: each.device_name for each in gloves if each.device_name}
    counts = Counter(each.layout for each in gloves).most_common()
    return [
        GloveInUse(layout=layout, name=names.get(layout, f"Glove {layout[-4:]}"), sessions=count)
        for layout, count in counts
    ]


def most_used_layout(candidates: Sequence[Candidate]) -> str | None:
    return next((glove.layout for glove in gloves_in_use(candidates)), None)


def glove_summaries(db: Db, candidates: Sequence[Candidate]) -> dict[UUID, GloveSummary]:
    """By session."""
    wanted = Assessment.id.in_([each.glove.assessment_id for each in candidates if each.glove])
    return dict(db.execute(select(Assessment.session_id, Assessment.summary).where(wanted)).all())


def as_examples(db: Db, candidates: Sequence[Candidate]) -> list[Example[Summary]]:
    """Load the features. Sessions and subjects appear by their opaque ids."""
    gloves = glove_summaries(db, candidates)
    return [
        Example(
            id=str(each.session_id),
            subject=str(each.subject.id),
            level=each.level,
            rating=each.rating,
            summary=combine(
                gloves.get(each.session_id), each.video.summary if each.video else None
            ),
        )
        for each in candidates
    ]
