from typing import Annotated
from uuid import UUID

from fastapi import Depends
from sqlalchemy import select

from app.core.queries import find
from app.core.web.transaction import RequestDb
from app.people.callers import Caller
from app.sessions.tasks.models import Task


def _visible_task(db: RequestDb, _caller: Caller, task_id: UUID) -> Task:
    """Everyone who is signed in may see every task."""
    return find(db, select(Task), task_id)


VisibleTask = Annotated[Task, Depends(_visible_task)]
