"""Who is ready, improving, stalled or absent, and on what evidence."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from uuid import UUID

from sqlalchemy import select

from app.assessment.progress import attempts, pass_marks
from app.assessment.progress.attempts import Attempt
from app.assessment.progress.measures import HEADLINES, measure_on
from app.assessment.progress.models import PassMark, SignOff
from app.assessment.progress.schemas import DashboardRow, ProgressStatus, SignOffOutput, Standing
from app.core.database import Db
from app.people.models import Subject
from app.people.subjects.schemas import SubjectName
from app.sessions.models import Session
from app.sessions.tasks.models import Task
from surehand.skill import LEAST_ATTEMPTS, RECENT_ATTEMPTS, is_improving

ABSENT_AFTER = timedelta(days=21)
PASSES_IN_A_ROW = 2


def dashboard(db: Db, subjects: Sequence[Subject]) -> list[DashboardRow]:
    ids = [subject.id for subject in subjects]
    marks = pass_marks.in_force(db)
    history = defaultdict(list)
    for attempt in attempts.load(db, Session.subject_id.in_(ids)):
        history[attempt.subject_id, attempt.task_id].append(attempt)
    signed = {
        (each.subject_id, each.task_id): each
        for each in db.scalars(select(SignOff).where(SignOff.subject_id.in_(ids)))
    }
    task_ids = db.scalars(select(Task.id).order_by(Task.name)).all()
    return [
        DashboardRow(
            subject=SubjectName.model_validate(subject),
            cohort=subject.cohort,
            standings=[
                standing(i, history[subject.id, i], marks.get(i), signed.get((subject.id, i)))
                for i in task_ids
            ],
        )
        for subject in subjects
    ]


def standing(
    task_id: UUID, history: Sequence[Attempt], mark: PassMark | None, sign_off: SignOff | None
) -> Standing:
    outcomes = [pass_marks.judge(each, mark) for each in history if each.kind == "test"]
    passes = [outcome == "passed" for outcome in outcomes]
    status: ProgressStatus
    if sign_off:
        status, reason = "signed_off", f"Signed off by {sign_off.signed_by.name}."
    elif passes[-PASSES_IN_A_ROW:] == [True] * PASSES_IN_A_ROW:
        status = "ready"
        reason = (
            f"Passed the last {PASSES_IN_A_ROW} tests, and {sum(passes)} of {len(passes)} in all."
        )
    else:
        status, reason = _still_learning(history, mark)
    return Standing(
        task_id=task_id,
        status=status,
        reason=reason,
        practices=len(history) - len(passes),
        tests=len(passes),
        tests_passed=sum(passes),
        last_session_id=history[-1].session_id if history else None,
        last_performed_on=history[-1].performed_on if history else None,
        sign_off=SignOffOutput.model_validate(sign_off) if sign_off else None,
    )


def _still_learning(
    history: Sequence[Attempt], mark: PassMark | None
) -> tuple[ProgressStatus, str]:
    if not history:
        return "absent", "No session yet."
    away = date.today() - history[-1].performed_on  # noqa: DTZ011 (the lab's own calendar)
    if away > ABSENT_AFTER:
        return "absent", f"No session for {away.days} days."
    if [each.critical_error for each in history if each.rated][-2:] == [True, True]:
        return "stalled", "The last two rated attempts each had a critical error."
    for key in telling_measures(mark):
        series = attempts.latest_series(history, key)
        # Hurrying into a critical error is not progress.
        sound = [f.value for each, f in series.points if not each.critical_error] if series else []
        if series and len(sound) >= LEAST_ATTEMPTS:
            values, measure = sound[-RECENT_ATTEMPTS:], measure_on(key, series.basis)
            over = f"over the last {len(values)} attempts"
            # A level score that doubles from 0.01 has gone nowhere on its scale of 0 to 1.
            higher, least_size = measure.better == "higher", 1 if key == "score" else 0
            if is_improving(values, higher_is_better=higher, least_size=least_size):
                return "improving", f"{measure.title} has improved {over}."
            return "stalled", f"{measure.title} has not improved {over}."
    return (
        "starting",
        f"A trend needs {LEAST_ATTEMPTS} attempts, measured alike and free of critical errors.",
    )


def telling_measures(mark: PassMark | None) -> list[str]:
    return list(dict.fromkeys([mark.measure, *HEADLINES] if mark else HEADLINES))
