from fastapi import APIRouter
from pydantic import Field

from app.admin.erasure import service
from app.core.schemas import Input, Name
from app.core.web.transaction import RequestDb
from app.people.callers import Admin
from app.people.subjects.dependencies import VisibleSubject
from surehand.errors import InputError

router = APIRouter(tags=["subjects"])


class Erasure(Input):
    code: Name = Field(description="The subject's id at the institution, as confirmation")


@router.post("/subjects/{subject_id}/erase", status_code=204)
def erase_subject(db: RequestDb, caller: Admin, subject: VisibleSubject, form: Erasure) -> None:
    """Remove the subject, their account, sessions and files at once. It cannot be undone."""
    if form.code != subject.code:
        raise InputError("That is not this subject's id, so nothing was erased.")
    service.erase(db, subject, by=caller)
