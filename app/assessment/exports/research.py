"""Tidy data of the subjects who consent to research, with nothing in it that names anyone."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from uuid import UUID

from sqlalchemy import ColumnElement, Select, select

from app.assessment.exports import instruments
from app.assessment.exports.dictionary import COLUMNS
from app.assessment.exports.instruments import Instruments
from app.assessment.progress import attempts
from app.assessment.progress.attempts import Attempt
from app.assessment.progress.measures import metric_key
from app.assessment.ratings.models import Rating
from app.core.database import Db
from app.core.spreadsheets import Cell, Sheet
from app.people.models import Subject
from app.sessions.models import Session
from app.sessions.tasks.models import Rubric, Task
from surehand.motion import unit_of_measure


@dataclass(frozen=True)
class Scope:
    task: Task | None
    cohort: str

    def subjects(self, *, consenting: bool = True) -> Select[Subject]:
        query = select(Subject).where(Subject.consent_research == consenting)
        return query.where(Subject.cohort == self.cohort) if self.cohort else query

    def whose(self, *, consenting: bool = True) -> ColumnElement[bool]:
        subjects = self.subjects(consenting=consenting)
        return Session.subject_id.in_(subjects.with_only_columns(Subject.id))

    def sessions(self, *, consenting: bool = True) -> ColumnElement[bool]:
        whose = self.whose(consenting=consenting)
        return whose & (Session.task_id == self.task.id) if self.task else whose


@dataclass
class ResearchData:
    subjects: dict[UUID, Subject]
    task_names: dict[UUID, str]
    attempts: list[Attempt]
    places: dict[UUID, tuple[int, int, int]]
    """By session: its number, its number within its task, and its day."""
    ratings: dict[UUID, list[Rating]]
    """By session."""
    rubrics: dict[UUID, Rubric]
    instruments: Instruments


def load(db: Db, scope: Scope) -> ResearchData:
    subjects, which = {each.id: each for each in db.scalars(scope.subjects())}, scope.sessions()
    found = attempts.load(db, which)
    ratings = defaultdict(list)
    rated = select(Rating).join(Session).where(which).order_by(Rating.created_at)
    for rating in db.scalars(rated):
        ratings[rating.session_id].append(rating)
    places = _places(db, scope.whose())
    return ResearchData(
        subjects=subjects,
        task_names=dict(db.execute(select(Task.id, Task.name)).all()),
        attempts=[a for a in found if a.subject_id in subjects and a.session_id in places],
        places=places,
        ratings=dict(ratings),
        rubrics={rubric.id: rubric for rubric in db.scalars(select(Rubric))},
        instruments=instruments.in_use(db, which),
    )


def _places(db: Db, whose: ColumnElement[bool]) -> dict[UUID, tuple[int, int, int]]:
    """Counted over all tasks, so that a filter changes no number."""
    query = select(Session.id, Session.subject_id, Session.task_id, Session.performed_on)
    counts: Counter[object] = Counter()
    first_days: dict[UUID, date] = {}
    places = {}
    for session_id, subject_id, task_id, day in db.execute(
        query.where(whose).order_by(Session.performed_on, Session.created_at)
    ):
        counts.update([subject_id, (subject_id, task_id)])
        elapsed = day - first_days.setdefault(subject_id, day)
        places[session_id] = counts[subject_id], counts[subject_id, task_id], elapsed.days
    return places


def sheet(study: ResearchData) -> Sheet:
    return Sheet("Data", list(COLUMNS), _rows(study))


def _rows(study: ResearchData) -> Iterator[list[Cell]]:
    # In the order of the pseudonyms, since that of dates or ids would hint at who is who.
    for attempt in sorted(study.attempts, key=lambda a: study.subjects[a.subject_id].pseudonym):
        subject = study.subjects[attempt.subject_id]
        task, place = study.task_names[attempt.task_id], study.places[attempt.session_id]
        session = (subject.pseudonym, subject.handedness, attempt.level, task, *place, attempt.kind)
        figures = [*_rated(study, attempt), *_measured(study, attempt)]
        for figure in figures or [(None,) * (len(COLUMNS) - len(session))]:
            yield [*session, *figure]


def _rated(study: ResearchData, attempt: Attempt) -> Iterator[tuple[Cell, ...]]:
    for rating in study.ratings.get(attempt.session_id, ()):
        rubric = study.rubrics[rating.rubric_id]
        asked = rubric.content
        rater = f"R-{hashlib.sha256(rating.rater_id.bytes).hexdigest()[:8]}"
        by = (f"rubric-{rubric.version}", rater, int(rating.blind), "attempt")
        yield "rater", "rating_total", None, rating.score, "points", *by
        for measure, unit, labels, values in (
            ("rating_item", "points", [item.label for item in asked.items], rating.points),
            ("checklist_step", "0 or 1", asked.checklist, rating.checklist),
            ("critical_error", "0 or 1", asked.critical_errors, rating.critical_errors),
        ):
            for label, value in zip(labels, values, strict=True):
                yield "rater", measure, label, int(value), unit, *by


def _measured(study: ResearchData, attempt: Attempt) -> Iterator[tuple[Cell, ...]]:
    for key in sorted(set(attempt.measures()) - {"rating"}):
        (value, basis), measure = attempt.figures(key)[0], metric_key(key)
        by = study.instruments[basis.instrument, basis.version]
        unit = unit_of_measure(measure, basis) or by.units.get(measure)
        label = instruments.measured_by(measure, basis, by)
        yield by.source, measure, None, value, unit, label, None, None, basis.covers
