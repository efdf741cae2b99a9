"""Sessions as rows of figures: what curves, pass marks, dashboards and exports are made of."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple
from uuid import UUID

from sqlalchemy import ColumnElement, case, func, select

from app.database import Db
from app.progress.measures import VIDEO_LENGTHS, video_basis
from app.ratings.models import Rating
from app.recordings.models import Assessment
from app.sessions.models import Session, SessionKind
from app.skill import footage, scores
from app.subjects.models import Level
from app.videos.models import Tracking


class Figure(NamedTuple):
    value: float
    basis: str
    """What made it: a rubric's scale, a model, a glove, or a detector and a unit of length.
    Only equal ones compare."""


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
        for session_id, (value, model_id) in scores.active_values(db, *which).items():
            if attempt := attempts.get(session_id):
                attempt.figures["score"] = Figure(value, str(model_id))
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


def _glove_metrics(db: Db, which: Which) -> Measured:
    query = select(Assessment.session_id, Assessment.layout, Assessment.values).join(Session)
    yield from db.execute(query.where(*which, Assessment.current, Assessment.unscorable.is_(None)))


def _video_metrics(db: Db, which: Which) -> Measured:
    made_by = (Tracking.detector_id, Tracking.metric_version, Tracking.unit)
    rows = db.execute(
        select(Session.id, *made_by, Tracking.values)
        .select_from(Session)
        .join(Tracking, Tracking.id == footage.telling_tracking_id())
        .where(*which)
    )
    for session_id, detector_id, version, unit, values in rows:
        plain = video_basis(detector_id, version)
        yield session_id, plain, {key: values[key] for key in values.keys() - VIDEO_LENGTHS}
        lengths = {key: values[key] for key in values.keys() & VIDEO_LENGTHS}
        yield session_id, video_basis(detector_id, version, unit), lengths


def comparable(
    attempts: Sequence[Attempt], measure: str, *, basis: str | None = None
) -> list[Attempt]:
    """Those that have the measure on one basis: the one given, or else the latest attempt's."""
    having = [attempt for attempt in attempts if measure in attempt.figures]
    basis = basis or (having[-1].figures[measure].basis if having else None)
    return [attempt for attempt in having if attempt.figures[measure].basis == basis]
