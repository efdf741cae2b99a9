from functools import partial
from uuid import UUID

from fastapi import APIRouter
from sqlalchemy import select

from app.assessment.progress import curves, pass_marks, sign_offs, standings
from app.assessment.progress.measures import MeasureKey
from app.assessment.progress.models import PassMark
from app.assessment.progress.schemas import (
    DashboardRow,
    PassMarkInput,
    PassMarkOptions,
    PassMarkOutput,
    SignOffInput,
    SignOffOutput,
    TaskProgress,
)
from app.core.schemas import Line
from app.core.web.paging import Page, Pager
from app.core.web.transaction import RequestDb
from app.people.callers import Staff, staff_only
from app.people.models import Subject
from app.people.subjects.access import visible_subjects
from app.people.subjects.dependencies import VisibleSubject
from app.sessions.tasks.dependencies import VisibleTask
from app.sessions.tasks.models import Task

router = APIRouter(tags=["progress"])


@router.get("/dashboard")
def read_dashboard(
    db: RequestDb, caller: Staff, pager: Pager, cohort: Line = "", experts: bool = False
) -> Page[DashboardRow]:
    """Subjects by task. Experts are left out unless asked for."""
    query = visible_subjects(caller).order_by(Subject.code)
    if cohort:
        query = query.where(Subject.cohort == cohort)
    if not experts:
        query = query.where(Subject.level.is_distinct_from("expert"))
    return pager.page_with(query, partial(standings.dashboard, db))


@router.get("/subjects/{subject_id}/progress")
def read_progress(
    db: RequestDb, subject: VisibleSubject, pager: Pager, task_id: UUID | None = None
) -> Page[TaskProgress]:
    """The subject's standing and learning curves for each task."""
    tasks = select(Task).order_by(Task.name)
    query = tasks.where(Task.id == task_id) if task_id else tasks
    return pager.page_with(query, partial(curves.of_subject, db, subject))


@router.get("/tasks/{task_id}/pass-marks", dependencies=staff_only)
def list_pass_marks(task: VisibleTask, pager: Pager) -> Page[PassMarkOutput]:
    """The one in force comes first."""
    query = select(PassMark).filter_by(task_id=task.id).order_by(PassMark.version.desc())
    return pager.page_with(query, lambda marks: list(map(pass_marks.describe, marks)))


@router.get("/tasks/{task_id}/pass-mark-options", dependencies=staff_only)
def read_pass_mark_options(
    db: RequestDb, task: VisibleTask, measure: MeasureKey = "rating"
) -> PassMarkOptions:
    """Where contrasting novices with experts would put the mark."""
    return pass_marks.options(db, task, measure)


@router.post("/tasks/{task_id}/pass-marks", status_code=201)
def set_pass_mark(
    db: RequestDb, caller: Staff, task: VisibleTask, form: PassMarkInput
) -> PassMarkOutput:
    """The new version judges all attempts, earlier ones too. Sign-offs stand."""
    return pass_marks.describe(pass_marks.set_mark(db, task, form, by=caller))


@router.post("/subjects/{subject_id}/sign-offs/{task_id}", status_code=201)
def sign_off(
    db: RequestDb, caller: Staff, subject: VisibleSubject, task: VisibleTask, form: SignOffInput
) -> SignOffOutput:
    return SignOffOutput.model_validate(
        sign_offs.sign(db, subject, task, note=form.note, by=caller)
    )


@router.delete("/subjects/{subject_id}/sign-offs/{task_id}", status_code=204)
def withdraw_sign_off(
    db: RequestDb, caller: Staff, subject: VisibleSubject, task: VisibleTask
) -> None:
    sign_offs.withdraw(db, subject, task, by=caller)
