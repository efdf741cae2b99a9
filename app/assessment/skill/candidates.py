"""A task's measured sessions: what models, figures and comparisons draw on."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from uuid import UUID

from sqlalchemy import func, select
from sqlalchemy.orm import lazyload

from app.assessment.measurements import service as measurements
from app.assessment.measurements.values import Measurement, Measurements
from app.assessment.ratings.models import Rating
from app.assessment.skill.schemas import GloveInUse
from app.core.database import Db
from app.glove.models import Assessment, Recording
from app.people.models import Level, Subject
from app.sessions.models import Session
from app.sessions.tasks.models import Task
from app.video.models import Tracking, Video
from surehand.glove import GloveSummary
from surehand.motion import PATH_LENGTH, are_alike, most_common_basis
from surehand.skill import (
    Example,
    InputKind,
    SessionSummary,
    VideoSummary,
    combine_summaries,
    possible_input_kinds,
)


@dataclass(frozen=True)
class Candidate:
    """It has the inputs that were asked for, and no others."""

    session_id: UUID
    subject: Subject
    level: Level | None
    rating: float | None
    device_name: str | None
    glove: Measurement | None
    video: Measurement | None
    video_summary: VideoSummary | None

    @property
    def layout(self) -> str | None:
        return self.glove.basis.instrument if self.glove else None

    @property
    def video_version(self) -> int:
        return self.video.basis.version if self.video else 0

    @property
    def scorable(self) -> bool:
        faulty = any(each.incomplete or each.sensor_fault for each in self._inputs)
        return not (faulty or (self.video_summary and self.video_summary.unscorable))

    @property
    def _inputs(self) -> Iterator[Measurement]:
        return filter(None, (self.glove, self.video))


def of_task(db: Db, task_id: UUID, input_kind: InputKind) -> list[Candidate]:
    """Those that have the input, by subject and then by date, which makes training repeatable."""
    return having(db, task_id, input_kind, measurements.of_sessions(db, Session.task_id == task_id))


def having(
    db: Db, task_id: UUID, input_kind: InputKind, measured: Mapping[UUID, Measurements]
) -> list[Candidate]:
    """As `of_task`, from the task's measurements."""
    rating = select(func.avg(Rating.score)).where(
        Rating.session_id == Session.id, Rating.scale == db.get_one(Task, task_id).rubric.scale
    )
    device = select(func.max(Recording.device_name)).where(Recording.session_id == Session.id)
    sessions = db.execute(
        select(
            Session.id, Subject, Session.level, rating.scalar_subquery(), device.scalar_subquery()
        )
        .join(Subject)
        .where(Session.task_id == task_id)
        .order_by(Subject.code, Session.performed_on, Session.created_at)
    )
    trackings = _trackings(db, task_id) if input_kind != "glove" else {}
    found = []
    for session_id, subject, level, mean, device_name in sessions:
        own = measured.get(session_id)
        if own is None or input_kind not in input_kinds(own):
            continue
        glove = own.glove if input_kind != "video" else None
        video = own.video if input_kind != "glove" else None
        # A video may have been tracked again since `measured` was read.
        if video is None or video.id in trackings:
            summary = trackings[video.id].summary(video.basis.setup) if video else None
            found.append(
                Candidate(session_id, subject, level, mean, device_name, glove, video, summary)
            )
    return found


def input_kinds(own: Measurements) -> list[InputKind]:
    return possible_input_kinds(glove=own.glove is not None, video=own.video is not None)


def _trackings(db: Db, task_id: UUID) -> dict[UUID, Tracking]:
    query = select(Tracking).join(Video).join(Session).options(lazyload(Tracking.tracks))
    current = query.where(Session.task_id == task_id, Tracking.current)
    return {tracking.id: tracking for tracking in db.scalars(current)}


def measured_alike(candidates: Sequence[Candidate], layout: str | None) -> list[Candidate]:
    """The largest group of this glove's sessions in which every figure can be compared."""
    its = [(each, each.glove.basis) for each in candidates if each.glove and each.layout == layout]
    usual = most_common_basis(PATH_LENGTH.key, (basis for _, basis in its))
    return [each for each, basis in its if usual and are_alike(PATH_LENGTH.key, usual, basis)]


def gloves_in_use(candidates: Sequence[Candidate]) -> list[GloveInUse]:
    """The most used first. Sessions of different gloves cannot be compared."""
    names = {each.layout: each.device_name for each in candidates if each.device_name}
    counts = Counter(each.layout for each in candidates if each.layout).most_common()
    return [
        GloveInUse(layout=layout, name=names.get(layout, f"Glove {layout[-4:]}"), sessions=count)
        for layout, count in counts
    ]


def most_used_layout(candidates: Sequence[Candidate]) -> str | None:
    return next((glove.layout for glove in gloves_in_use(candidates)), None)


def glove_summaries(db: Db, candidates: Sequence[Candidate]) -> dict[UUID, GloveSummary]:
    """By session."""
    wanted = Assessment.id.in_([each.glove.id for each in candidates if each.glove])
    return dict(db.execute(select(Assessment.session_id, Assessment.summary).where(wanted)).all())


def as_examples(db: Db, candidates: Sequence[Candidate]) -> list[Example[SessionSummary]]:
    """Load the features. Sessions and subjects appear by their opaque ids."""
    gloves = glove_summaries(db, candidates)
    return [
        Example(
            id=str(each.session_id),
            subject=str(each.subject.id),
            level=each.level,
            rating=each.rating,
            summary=combine_summaries(gloves.get(each.session_id), each.video_summary),
        )
        for each in candidates
    ]
