"""Setting a task's pass mark, and judging attempts by it."""

from collections import defaultdict
from statistics import median
from uuid import UUID

from sqlalchemy import func, select

from app.assessment.progress import attempts
from app.assessment.progress.attempts import Attempt
from app.assessment.progress.measures import MEASURES, measure_on, metric_key, rating_basis
from app.assessment.progress.models import PassMark
from app.assessment.progress.schemas import Outcome, PassMarkInput, PassMarkOptions, PassMarkOutput
from app.core.audit import service as audit
from app.core.database import Db, lock
from app.core.errors import ConflictError
from app.core.queries import add
from app.people.models import Account
from app.sessions.models import Session
from app.sessions.tasks.models import Task
from surehand.errors import InputError
from surehand.motion import Basis, most_common_basis
from surehand.skill import GroupContrast, contrast_groups


def in_force(db: Db) -> dict[UUID, PassMark]:
    """By task."""
    latest = select(PassMark.task_id, func.max(PassMark.version).label("version"))
    versions = latest.group_by(PassMark.task_id).subquery()
    same = (PassMark.task_id == versions.c.task_id) & (PassMark.version == versions.c.version)
    return {mark.task_id: mark for mark in db.scalars(select(PassMark).join(versions, same))}


def judge(attempt: Attempt, mark: PassMark | None) -> Outcome:
    """Motion cannot show a bad knot, so nothing passes until a person has looked."""
    if attempt.critical_error:
        return "critical_error"
    if mark is None:
        return "not_judged"
    figure = attempt.like(mark.measure, mark.basis)
    if figure is None:
        return "awaiting_rating" if mark.measure == "rating" and not attempt.rated else "not_judged"
    margin = figure.value - mark.cutoff
    if (margin if MEASURES[mark.measure].better == "higher" else -margin) < 0:
        return "below_mark"
    return "passed" if attempt.rated else "awaiting_rating"


def options(db: Db, task: Task, measure: str) -> PassMarkOptions:
    every = attempts.load(db, Session.task_id == task.id)
    present = {"rating"}.union(*(attempt.measures() for attempt in every))
    measures = [
        measure_on(key, _basis(task, every, key))
        for key, each in MEASURES.items()
        if key in present and each.better
    ]
    try:
        contrast = _contrast(every, measure, _basis(task, every, measure))
    except InputError as error:
        return PassMarkOptions(measures=measures, contrast=None, reason=str(error))
    return PassMarkOptions(measures=measures, contrast=contrast, reason=None)


def set_mark(db: Db, task: Task, form: PassMarkInput, *, by: Account) -> PassMark:
    every = attempts.load(db, Session.task_id == task.id)
    basis = _basis(task, every, form.measure)
    evidence = _contrast(every, form.measure, basis) if form.cutoff is None else None
    lock(db, task)
    before = in_force(db).get(task.id)
    if form.replaces_version != (before.version if before else 0):
        raise ConflictError("Someone set a pass mark after you opened this page. Reload to see it.")
    mark = PassMark(
        task_id=task.id,
        version=form.replaces_version + 1,
        measure=form.measure,
        basis=basis,
        cutoff=evidence.cutoff if evidence else form.cutoff,
        method="contrasting_groups" if evidence else "by_hand",
        evidence=evidence,
        set_by=by,
    )
    audit.record(db, by, "set", add(db, mark))
    return mark


def describe(mark: PassMark) -> PassMarkOutput:
    fields = {name: getattr(mark, name) for name in PassMarkOutput.model_fields}
    return PassMarkOutput.model_validate(fields | {"measure": measure_on(mark.measure, mark.basis)})


def _basis(task: Task, every: list[Attempt], measure: str) -> Basis:
    """The rubric in force, or else whatever measured the most attempts."""
    if MEASURES[measure].better is None:
        raise InputError(f"{MEASURES[measure].label} has no better direction to set a mark in.")
    if measure == "rating":
        return rating_basis(task.rubric.scale)
    bases = (figure.basis for attempt in every for figure in attempt.figures(measure)[:1])
    basis = most_common_basis(metric_key(measure), bases)
    if basis is None:
        raise InputError(f"No session of this task has a figure for {MEASURES[measure].label}.")
    return basis


def _contrast(every: list[Attempt], measure: str, basis: Basis) -> GroupContrast:
    """One value a person: the median of their attempts at the level they last had."""
    measured = attempts.series_like(every, measure, basis).points
    level_of = {each.subject_id: each.level for each, _ in measured if each.level}
    values = defaultdict(list)
    for each, figure in measured:
        # A ruined attempt's speed says nothing of what it takes to pass.
        if each.level == level_of.get(each.subject_id) and (
            measure == "rating" or not each.critical_error
        ):
            values[each.subject_id].append(figure.value)
    novices, experts = (
        [median(own) for person, own in values.items() if level_of.get(person) == level]
        for level in ("novice", "expert")
    )
    return contrast_groups(novices, experts, higher_is_better=MEASURES[measure].better == "higher")
