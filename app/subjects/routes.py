from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Depends

from app.accounts.callers import Caller, Staff
from app.queries import find
from app.schemas import Line
from app.subjects import service
from app.subjects.access import visible_subjects
from app.subjects.models import Subject
from app.subjects.schemas import ConsentChange, SubjectInput, SubjectOutput
from app.web.paging import Page, Pager
from app.web.transaction import RequestDb

router = APIRouter(prefix="/subjects", tags=["subjects"])


def _visible_subject(db: RequestDb, caller: Caller, subject_id: UUID) -> Subject:
    return find(db, visible_subjects(caller), subject_id)


VisibleSubject = Annotated[Subject, Depends(_visible_subject)]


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
def create_subject(db: RequestDb, caller: Staff, form: SubjectInput) -> SubjectOutput:
    return SubjectOutput.model_validate(service.create(db, form, by=caller))


@router.post("/consent", status_code=204)
def record_consent(db: RequestDb, caller: Staff, form: ConsentChange) -> None:
    """Record or withdraw several subjects' consent to train models on their data."""
    service.record_consent(db, form, by=caller)


@router.get("/{subject_id}")
def read_subject(subject: VisibleSubject) -> SubjectOutput:
    return SubjectOutput.model_validate(subject)


@router.put("/{subject_id}")
def change_subject(
    db: RequestDb, caller: Staff, subject: VisibleSubject, form: SubjectInput
) -> SubjectOutput:
    """A change of handedness measures the subject's sessions again."""
    service.change(db, subject, form, by=caller)
    return SubjectOutput.model_validate(subject)
