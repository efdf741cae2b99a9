"""What a resident's page says. `summary.typ` lays it out."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date
from itertools import chain, zip_longest
from typing import Any, TypeVar
from uuid import UUID

from sqlalchemy import func, select

from app.assessment.exports.typesetting import typeset
from app.assessment.progress import attempts, pass_marks, standings
from app.assessment.progress.attempts import Attempt
from app.assessment.progress.curves import learning_curves
from app.assessment.progress.models import PassMark, SignOff
from app.assessment.progress.schemas import LearningCurve
from app.assessment.ratings.models import Rating
from app.core.database import Db
from app.core.errors import NotFoundError, TooLargeError
from app.core.settings import settings
from app.people.models import Subject
from app.sessions.comments.models import Comment
from app.sessions.models import Session
from app.sessions.tasks.models import Rubric, Task
from app.sessions.tasks.rubrics import POINTS
from surehand import __version__
from surehand.skill import NOT_MEASURED

MOST_PAGES = 500
# What one page has room for.
_TASKS, _CURVES, _POINTS, _ITEMS, _COMMENTS = 7, 2, 30, 7, 3

Section = dict[str, Any]
Remark = TypeVar("Remark", Rating, Comment)


def residents(db: Db, cohort: str) -> Sequence[Subject]:
    query = select(Subject).where(Subject.level.is_distinct_from("expert")).order_by(Subject.code)
    if cohort:
        query = query.where(Subject.cohort == cohort)
    found = db.scalars(query.limit(MOST_PAGES + 1)).all()
    if not found:
        raise NotFoundError("There are no residents here. Choose another cohort.")
    if len(found) > MOST_PAGES:
        raise TooLargeError(f"That is more than {MOST_PAGES} pages. Export one cohort at a time.")
    return found


def as_pdf(db: Db, subjects: Sequence[Subject]) -> bytes:
    ids = [subject.id for subject in subjects]
    marks = pass_marks.in_force(db)
    tasks = dict(db.execute(select(Task.id, Task.name).order_by(Task.name)).all())
    rubrics = {rubric.id: rubric for rubric in db.scalars(select(Rubric))}
    histories: dict[UUID, dict[UUID, list[Attempt]]] = defaultdict(lambda: defaultdict(list))
    for attempt in attempts.load(db, Session.subject_id.in_(ids)):
        histories[attempt.subject_id][attempt.task_id].append(attempt)
    signed: dict[UUID, dict[UUID, SignOff]] = defaultdict(dict)
    for sign_off in db.scalars(select(SignOff).where(SignOff.subject_id.in_(ids))):
        signed[sign_off.subject_id][sign_off.task_id] = sign_off
    ratings, comments = _latest(db, Rating, ids, 1), _latest(db, Comment, ids, _COMMENTS)
    pages = [
        {
            "name": subject.name or subject.code,
            "details": _joined(f"Id {subject.code}", subject.cohort, subject.level),
            **_progress(tasks, histories[subject.id], marks, signed[subject.id]),
            "ratings": [_rating(r, rubrics[r.rubric_id], of) for r, of in ratings[subject.id]],
            "comments": [
                {"about": _joined(each.author.name, of), "text": each.text[:600]}
                for each, of in comments[subject.id]
            ],
        }
        for subject in subjects
    ]
    return typeset(
        {
            "pages": pages,
            "simulated": settings().demo,
            "made": f"Surehand {__version__}, {_day(date.today())}",  # noqa: DTZ011
            "not_measured": NOT_MEASURED,
            "most_points": POINTS,
        }
    )


def _latest(
    db: Db, table: type[Remark], subject_ids: Sequence[UUID], most: int
) -> dict[UUID, list[tuple[Remark, str]]]:
    """By subject: the latest ratings or comments, each with the task and day of its session."""
    order = (Session.performed_on.desc(), Session.created_at.desc(), table.created_at.desc())
    turn = func.row_number().over(partition_by=Session.subject_id, order_by=order).label("turn")
    ranked = (
        select(table.id, Session.subject_id, Session.performed_on, Task.name, turn)
        .join(Session, Session.id == table.session_id)
        .join(Task, Task.id == Session.task_id)
        .where(Session.subject_id.in_(subject_ids))
        .subquery()
    )
    query = select(table, ranked.c.subject_id, ranked.c.name, ranked.c.performed_on)
    query = query.join(ranked, ranked.c.id == table.id).where(ranked.c.turn <= most)
    found = defaultdict(list)
    for remark, subject_id, task, day in db.execute(query.order_by(ranked.c.turn)):
        found[subject_id].append((remark, _joined(_day(day), task)))
    return found


def _progress(
    tasks: dict[UUID, str],
    histories: dict[UUID, list[Attempt]],
    marks: dict[UUID, PassMark],
    signed: dict[UUID, SignOff],
) -> Section:
    """The tasks practised most recently come first, and those without room are counted."""
    every = sorted(
        (standings.standing(i, histories[i], marks.get(i), signed.get(i)) for i in tasks),
        key=lambda each: (each.last_performed_on or date.min, each.sign_off is not None),
        reverse=True,
    )
    rows, curves = [], []
    for standing in every[:_TASKS]:
        name, mark = tasks[standing.task_id], marks.get(standing.task_id)
        evidence = standing.reason
        if done := standing.sign_off:
            day = _day(done.created_at.astimezone().date())
            evidence = f"{day}, by {done.signed_by.name}. {done.note[:300]}"
        rows.append(
            {
                "task": name,
                "status": standing.status,
                "evidence": evidence,
                "practices": str(standing.practices),
                "tests": f"{standing.tests_passed} of {standing.tests}" if standing.tests else "",
                "last": _day(standing.last_performed_on) if standing.last_performed_on else "",
            }
        )
        curves.append(
            [each | {"task": name} for each in _curves(histories[standing.task_id], mark)]
        )
    rest = Counter(each.status.replace("_", " ") for each in every[_TASKS:])
    return {
        "tasks": rows,
        "other_tasks": ", ".join(f"{count} {status}" for status, count in rest.items()),
        "signed_off": f"{len(signed)} of {len(tasks)}",
        # Each task's most telling curve comes before any task's second.
        "curves": list(filter(None, chain(*zip_longest(*curves))))[:_CURVES],
    }


def _curves(history: Sequence[Attempt], mark: PassMark | None) -> list[Section]:
    """The most telling first, except that a lone point comes after any line."""
    curves = learning_curves(history, mark, standings.telling_measures(mark))
    return [_curve(c, len(history)) for c in sorted(curves, key=lambda c: len(c.points) == 1)]


def _curve(curve: LearningCurve, of_attempts: int) -> Section:
    measure, shown = curve.measure, curve.points[-_POINTS:]
    return {
        "caption": f"{measure.title}; {measure.better} is better. "
        f"{len(shown)} of {of_attempts} attempts.",
        "points": [
            {"value": p.value, "test": p.kind == "test", "failed": p.outcome == "critical_error"}
            for p in shown
        ],
        "cutoff": curve.cutoff,
        "first": _day(shown[0].performed_on),
        "last": _day(shown[-1].performed_on),
    }


def _rating(rating: Rating, rubric: Rubric, of: str) -> Section:
    asked = rubric.content
    items = sorted(zip(rating.points, (item.label for item in asked.items), strict=True))
    errors = zip(asked.critical_errors, rating.critical_errors, strict=True)
    return {
        "about": _joined(rating.rater.name, of),
        "total": f"{rating.score:g} of {POINTS * len(items)}",
        "items": [{"label": label, "points": points} for points, label in items[:_ITEMS]],
        "other_items": len(items[_ITEMS:]),
        "errors": "; ".join(error for error, seen in errors if seen),
    }


def _joined(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def _day(day: date) -> str:
    return f"{day.day} {day:%b %Y}"
