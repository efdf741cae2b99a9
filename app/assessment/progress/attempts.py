"""Sessions as rows of figures: what curves, pass marks, dashboards and exports are made of."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple
from uuid import UUID

from sqlalchemy import ColumnElement, case, func, select

from app.assessment.measurements import service as measurements
from app.assessment.measurements.values import Figure, Measurement, Measurements
from app.assessment.progress.measures import metric_key, rating_basis
from app.assessment.ratings.models import Rating
from app.assessment.skill import scores
from app.core.database import Db
from app.people.models import Level
from app.sessions.models import Session, SessionKind
from surehand.motion import Basis, are_alike


@dataclass(slots=True)
class Attempt:
    """Its methods take the keys of `measures.MEASURES`."""

    session_id: UUID
    subject_id: UUID
    task_id: UUID
    performed_on: date
    kind: SessionKind
    level: Level | None
    measured: Measurements
    critical_error: bool = False
    judged: dict[str, Figure] = field(default_factory=dict)
    """The raters' total and the model's score."""

    @property
    def rated(self) -> bool:
        return "rating" in self.judged

    def measures(self) -> Iterator[str]:
        """Those of which it has a figure that may be compared."""
        yield from self.judged
        for each in self.measured.counted():
            usable = (key for key in each.values if not each.why_not_compared(key))
            yield from (f"{each.basis.source}.{key}" for key in usable)

    def source_of(self, measure: str) -> Measurement | None:
        source = measure.partition(".")[0]
        return next((each for each in self.measured.counted() if each.basis.source == source), None)

    def has(self, measure: str) -> bool:
        """Whether it was measured, even if the figure may not be compared."""
        source = self.source_of(measure)
        return metric_key(measure) in source.values if source else measure in self.judged

    def figures(self, measure: str) -> list[Figure]:
        """Its own, in each unit in which it is known."""
        if source := self.source_of(measure):
            return source.figures(metric_key(measure))
        return [self.judged[measure]] if measure in self.judged else []

    def like(self, measure: str, basis: Basis) -> Figure | None:
        """The figure that can be set beside one of this basis. A time may be another source's."""
        if figure := self.judged.get(measure):
            return figure if are_alike(measure, basis, figure.basis) else None
        return self.measured.like(metric_key(measure), basis)


class Series(NamedTuple):
    """Attempts whose figures of one measure are alike, oldest first."""

    basis: Basis
    points: list[tuple[Attempt, Figure]]


def load(db: Db, *which: ColumnElement[bool]) -> list[Attempt]:
    """The sessions that match, oldest first. The number of queries does not grow with theirs."""
    columns = (
        Session.subject_id,
        Session.task_id,
        Session.performed_on,
        Session.kind,
        Session.level,
    )
    oldest_first = (Session.performed_on, Session.created_at)
    rows = db.execute(select(Session.id, *columns).where(*which).order_by(*oldest_first)).all()
    measured = measurements.of_sessions(db, *which)
    attempts = {row.id: Attempt(*row, measured.get(row.id) or Measurements()) for row in rows}
    for session_id, scale, mean, failed in _ratings(db, which):
        if attempt := attempts.get(session_id):
            attempt.critical_error |= bool(failed)
            attempt.judged["rating"] = Figure(mean, rating_basis(scale))
    for session_id, (value, model_id) in scores.active_values(db, measured, *which).items():
        if attempt := attempts.get(session_id):
            attempt.judged["score"] = Figure(value, Basis("model", instrument=str(model_id)))
    return list(attempts.values())


def _ratings(
    db: Db, which: Sequence[ColumnElement[bool]]
) -> Iterator[tuple[UUID, str, float, int]]:
    """A session rated on two scales comes twice, with the later one last."""
    failed = func.max(case((Rating.failed, 1), else_=0))
    yield from db.execute(
        select(Rating.session_id, Rating.scale, func.avg(Rating.score), failed)
        .join(Session)
        .where(*which)
        .group_by(Rating.session_id, Rating.scale)
        .order_by(func.max(Rating.created_at))
    )


def series_like(attempts: Sequence[Attempt], measure: str, basis: Basis) -> Series:
    return Series(basis, [(a, figure) for a in attempts if (figure := a.like(measure, basis))])


def latest_series(attempts: Sequence[Attempt], measure: str) -> Series | None:
    """Those like the latest that has the measure, in whichever of its units takes in most."""
    latest = next(filter(None, (each.figures(measure) for each in reversed(attempts))), [])
    options = [series_like(attempts, measure, figure.basis) for figure in latest]
    return max(options, key=lambda each: len(each.points), default=None)
