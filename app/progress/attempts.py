"""Sessions as rows of figures: what curves, pass marks, dashboards and exports are made of."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple
from uuid import UUID

from sqlalchemy import ColumnElement, case, func, select

from app.database import Db
from app.detectors.models import Camera
from app.ratings.models import Rating
from app.recordings.models import Assessment
from app.sessions.models import Session, SessionKind
from app.skill.models import Score, SkillModel
from app.subjects.models import Level
from app.videos.models import Tracking, Video


class Figure(NamedTuple):
    value: float
    basis: str
    """What made it: a rubric's scale, a model, a glove or a detector. Only equal ones compare."""


@dataclass(slots=True)
class Attempt:
    session_id: UUID
    subject_id: UUID
    task_id: UUID
    performed_on: date
    kind: SessionKind
    level: Level | None
    rated: bool = False
    critical_error: bool = False
    figures: dict[str, Figure] = field(default_factory=dict)
    """By the keys of `measures.MEASURES`."""


def load(
    db: Db, *which: ColumnElement[bool], measures: Sequence[str] | None = None
) -> list[Attempt]:
    """The sessions that match, oldest first, with these measures or else all. Five queries."""
    columns = (
        Session.subject_id,
        Session.task_id,
        Session.performed_on,
        Session.kind,
        Session.level,
    )
    oldest_first = (Session.performed_on, Session.created_at)
    query = select(Session.id, *columns).where(*which).order_by(*oldest_first)
    attempts = {row.id: Attempt(*row) for row in db.execute(query)}
    wanted = defaultdict(list)
    for key in measures or ():
        wanted[key.partition(".")[0]].append(key.partition(".")[2])

    for session_id, scale, mean, failed in _ratings(db, which):
        if attempt := attempts.get(session_id):
            attempt.rated = True
            attempt.critical_error |= bool(failed)
            attempt.figures["rating"] = Figure(mean, scale)
    if measures is None or "score" in wanted:
        for session_id, figure in _scores(db, which):
            if attempt := attempts.get(session_id):
                attempt.figures["score"] = figure
    for source, measured in (("glove", _glove_metrics), ("video", _video_metrics)):
        if measures is None or source in wanted:
            for session_id, basis, values in measured(db, which):
                if attempt := attempts.get(session_id):
                    for key in values.keys() & (wanted[source] or values):
                        attempt.figures[f"{source}.{key}"] = Figure(values[key], basis)
    return list(attempts.values())


Which = Sequence[ColumnElement[bool]]
Measured = Iterator[tuple[UUID, str, dict[str, float]]]


def _ratings(db: Db, which: Which) -> Iterator[tuple[UUID, str, float, int]]:
    """A session rated on two scales comes twice, with the later one last."""
    failed = func.max(case((Rating.failed, 1), else_=0))
    yield from db.execute(
        select(Rating.session_id, Rating.scale, func.avg(Rating.score), failed)
        .join(Session)
        .where(*which)
        .group_by(Rating.session_id, Rating.scale)
        .order_by(func.max(Rating.created_at))
    )


def _scores(db: Db, which: Which) -> Iterator[tuple[UUID, Figure]]:
    for session_id, value, model_id in db.execute(
        select(Assessment.session_id, Score.value, Score.model_id)
        .select_from(Session)
        .join(Assessment)
        .join(Score)
        .join(SkillModel, SkillModel.id == Score.model_id)
        .where(*which, Assessment.current, SkillModel.active)
    ):
        if value is not None:
            yield session_id, Figure(value, str(model_id))


def _glove_metrics(db: Db, which: Which) -> Measured:
    query = select(Assessment.session_id, Assessment.layout, Assessment.values).join(Session)
    yield from db.execute(query.where(*which, Assessment.current, Assessment.unscorable.is_(None)))


def _video_metrics(db: Db, which: Which) -> Measured:
    """Of a session's first video that could be measured, by its camera's active detector."""
    rows = db.execute(
        select(Video.session_id, Tracking.detector_id, Tracking.metric_version, Tracking.values)
        .select_from(Session)
        .join(Video, Video.session_id == Session.id)
        .join(Camera, Camera.id == Video.camera_id)
        .join(Tracking, Tracking.video_id == Video.id)
        .where(*which, Tracking.current, Tracking.detector_id == Camera.detector_id)
        .order_by(Video.created_at)
    )
    seen = set()
    for session_id, detector_id, version, values in rows:
        if values and session_id not in seen:
            seen.add(session_id)
            yield session_id, f"{detector_id} {version}", values


def comparable(
    attempts: Sequence[Attempt], measure: str, *, basis: str | None = None
) -> list[Attempt]:
    """Those that have the measure on one basis: the one given, or else the latest attempt's."""
    having = [attempt for attempt in attempts if measure in attempt.figures]
    basis = basis or (having[-1].figures[measure].basis if having else None)
    return [attempt for attempt in having if attempt.figures[measure].basis == basis]
