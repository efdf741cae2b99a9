from typing import Annotated
from uuid import UUID

from fastapi import Depends
from sqlalchemy import select

from app.accounts.callers import Caller
from app.queries import find
from app.tasks.models import Task
from app.web.transaction import RequestDb


def _visible_task(db: RequestDb, _caller: Caller, task_id: UUID) -> Task:
    """Everyone who is signed in may see every task."""
    return find(db, select(Task), task_id)


VisibleTask = Annotated[Task, Depends(_visible_task)]
