from typing import Annotated
from uuid import UUID

from fastapi import Depends

from app.core.queries import find
from app.core.web.transaction import RequestDb
from app.people.callers import Caller
from app.people.models import Subject
from app.people.subjects.access import visible_subjects


def _visible_subject(db: RequestDb, caller: Caller, subject_id: UUID) -> Subject:
    return find(db, visible_subjects(caller), subject_id)


VisibleSubject = Annotated[Subject, Depends(_visible_subject)]
