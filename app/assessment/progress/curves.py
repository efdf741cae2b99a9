"""One subject's learning curves."""

from collections.abc import Sequence

from sqlalchemy import select

from app.assessment.progress import attempts, pass_marks, standings
from app.assessment.progress.attempts import Attempt, Series
from app.assessment.progress.measures import MEASURES, measure_on, metric_key
from app.assessment.progress.models import PassMark, SignOff
from app.assessment.progress.schemas import CurvePoint, LearningCurve, TaskProgress
from app.core.database import Db
from app.core.schemas import Named
from app.people.models import Subject
from app.sessions.models import Session
from app.sessions.tasks.models import Task
from surehand.motion import are_alike


def of_subject(db: Db, subject: Subject, tasks: Sequence[Task]) -> list[TaskProgress]:
    task_ids = [task.id for task in tasks]
    every = attempts.load(db, Session.subject_id == subject.id, Session.task_id.in_(task_ids))
    marks = pass_marks.in_force(db)
    sign_offs = db.scalars(select(SignOff).filter_by(subject_id=subject.id))
    signed = {each.task_id: each for each in sign_offs}
    progress = []
    for task in tasks:
        history, mark = [each for each in every if each.task_id == task.id], marks.get(task.id)
        progress.append(
            TaskProgress(
                task=Named.model_validate(task),
                standing=standings.standing(task.id, history, mark, signed.get(task.id)),
                pass_mark=pass_marks.describe(mark) if mark else None,
                curves=learning_curves(
                    history, mark, [*standings.telling_measures(mark), *MEASURES]
                ),
            )
        )
    return progress


def learning_curves(
    history: Sequence[Attempt], mark: PassMark | None, measures: Sequence[str]
) -> list[LearningCurve]:
    """Of those measures that the history has. Times that two sources share are drawn once."""
    curves, drawn = [], []
    for key in dict.fromkeys(measures):
        series = attempts.latest_series(history, key)
        if series and (metric_key(key), series.points) not in drawn:
            drawn.append((metric_key(key), series.points))
            curves.append(_curve(history, key, series, mark))
    return curves


def _curve(
    history: Sequence[Attempt], key: str, series: Series, mark: PassMark | None
) -> LearningCurve:
    metric, measure = metric_key(key), measure_on(key, series.basis)
    if len({figure.basis.source for _, figure in series.points}) > 1:
        label = measure.label.replace(series.basis.source, "glove or video")
        measure = measure.model_copy(update={"label": label})
    shown = {each.session_id for each, _ in series.points}
    judges = (
        mark and metric_key(mark.measure) == metric and are_alike(metric, mark.basis, series.basis)
    )
    return LearningCurve(
        measure=measure,
        points=[
            CurvePoint(
                session_id=each.session_id,
                performed_on=each.performed_on,
                kind=each.kind,
                value=figure.value,
                outcome=pass_marks.judge(each, mark),
            )
            for each, figure in series.points
        ],
        left_out=sum(each.session_id not in shown and each.has(key) for each in history),
        cutoff=mark.cutoff if mark and judges else None,
    )
