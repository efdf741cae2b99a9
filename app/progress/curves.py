"""One subject's learning curves."""

from collections.abc import Sequence

from sqlalchemy import select

from app.database import Db
from app.progress import attempts, pass_marks, standings
from app.progress.attempts import Attempt
from app.progress.measures import MEASURES, measure_on
from app.progress.models import PassMark, SignOff
from app.progress.schemas import CurvePoint, LearningCurve, TaskProgress
from app.schemas import Named
from app.sessions.models import Session
from app.subjects.models import Subject
from app.tasks.models import Task


def of_subject(db: Db, subject: Subject, tasks: Sequence[Task]) -> list[TaskProgress]:
    task_ids = [task.id for task in tasks]
    every = attempts.load(db, Session.subject_id == subject.id, Session.task_id.in_(task_ids))
    marks = pass_marks.in_force(db)
    sign_offs = db.scalars(select(SignOff).filter_by(subject_id=subject.id))
    signed = {each.task_id: each for each in sign_offs}
    progress = []
    for task in tasks:
        history, mark = [each for each in every if each.task_id == task.id], marks.get(task.id)
        present = {key for each in history for key in each.figures}
        keys = dict.fromkeys([*standings.telling_measures(mark), *MEASURES])
        progress.append(
            TaskProgress(
                task=Named.model_validate(task),
                standing=standings.standing(task.id, history, mark, signed.get(task.id)),
                pass_mark=pass_marks.describe(mark) if mark else None,
                curves=[_curve(history, key, mark) for key in keys if key in present],
            )
        )
    return progress


def _curve(history: Sequence[Attempt], key: str, mark: PassMark | None) -> LearningCurve:
    shown = attempts.comparable(history, key)
    basis = shown[-1].figures[key].basis
    return LearningCurve(
        measure=measure_on(key, basis),
        points=[
            CurvePoint(
                session_id=each.session_id,
                performed_on=each.performed_on,
                kind=each.kind,
                value=each.figures[key].value,
                outcome=pass_marks.judge(each, mark),
            )
            for each in shown
        ],
        left_out=sum(key in each.figures for each in history) - len(shown),
        cutoff=mark.cutoff if mark and (mark.measure, mark.basis) == (key, basis) else None,
    )
