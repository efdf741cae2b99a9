from fastapi import APIRouter
from sqlalchemy import func, select

from app.core.queries import check_revision
from app.core.schemas import Line
from app.core.web.paging import Page, Pager
from app.core.web.transaction import RequestDb
from app.people.callers import Caller, Staff, staff_only
from app.people.idempotency import Once
from app.people.models import Subject
from app.people.subjects import service
from app.people.subjects.access import visible_subjects
from app.people.subjects.dependencies import VisibleSubject
from app.people.subjects.schemas import (
    Cohort,
    ConsentChange,
    SubjectEdit,
    SubjectInput,
    SubjectOutput,
)

router = APIRouter(prefix="/subjects", tags=["subjects"])


@router.get("/cohorts", dependencies=staff_only)
def list_cohorts(db: RequestDb, pager: Pager) -> Page[Cohort]:
    named = select(Subject.cohort, func.count()).where(Subject.cohort != "")
    counts = db.execute(named.group_by(Subject.cohort).order_by(Subject.cohort))
    return pager.page_of_list([Cohort(name=name, subjects=count) for name, count in counts])


@router.get("")
def list_subjects(
    caller: Caller, pager: Pager, search: Line = "", cohort: Line = ""
) -> Page[SubjectOutput]:
    query = visible_subjects(caller).order_by(Subject.code)
    if search:
        query = query.where((Subject.code + " " + Subject.name).icontains(search, autoescape=True))
    if cohort:
        query = query.where(Subject.cohort == cohort)
    return pager.page(query, SubjectOutput)


@router.post("", status_code=201)
def create_subject(db: RequestDb, caller: Staff, once: Once, form: SubjectInput) -> SubjectOutput:
    return SubjectOutput.model_validate(
        once.create(Subject, form, lambda: service.create(db, form, by=caller))
    )


@router.post("/consent", status_code=204)
def record_consent(db: RequestDb, caller: Staff, form: ConsentChange) -> None:
    """Record or withdraw several subjects' consent to train models on their data."""
    service.record_consent(db, form, by=caller)


@router.get("/{subject_id}")
def read_subject(subject: VisibleSubject) -> SubjectOutput:
    return SubjectOutput.model_validate(subject)


@router.put("/{subject_id}")
def change_subject(
    db: RequestDb, caller: Staff, subject: VisibleSubject, form: SubjectEdit
) -> SubjectOutput:
    """A change of handedness measures the subject's sessions again."""
    check_revision(db, subject, form.revision)
    service.change(db, subject, form, correct_past_sessions=form.correct_past_sessions, by=caller)
    return SubjectOutput.model_validate(subject)
