from typing import Annotated
from uuid import UUID

from fastapi import Depends

from app.accounts.callers import Caller
from app.queries import find
from app.subjects.access import visible_subjects
from app.subjects.models import Subject
from app.web.transaction import RequestDb


def _visible_subject(db: RequestDb, caller: Caller, subject_id: UUID) -> Subject:
    return find(db, visible_subjects(caller), subject_id)


VisibleSubject = Annotated[Subject, Depends(_visible_subject)]
