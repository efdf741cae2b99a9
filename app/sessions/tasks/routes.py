from fastapi import APIRouter
from sqlalchemy import select
from sqlalchemy.orm import selectinload

from app.core.web.paging import Page, Pager
from app.core.web.transaction import RequestDb
from app.people.callers import signed_in, staff_only
from app.people.idempotency import Once
from app.sessions.tasks import service
from app.sessions.tasks.dependencies import VisibleTask
from app.sessions.tasks.models import Task
from app.sessions.tasks.ready_made import READY_MADE
from app.sessions.tasks.schemas import ReadyMadeTask, TaskEdit, TaskInput, TaskOutput

router = APIRouter(prefix="/tasks", tags=["tasks"])


@router.get("", dependencies=signed_in)
def list_tasks(pager: Pager) -> Page[TaskOutput]:
    return pager.page(
        select(Task).options(selectinload(Task.rubrics)).order_by(Task.name), TaskOutput
    )


@router.get("/ready-made", dependencies=staff_only)
def list_ready_made_tasks(pager: Pager) -> Page[ReadyMadeTask]:
    """Each is a body for creating a task, as it is or after editing."""
    return pager.page_of_list([ReadyMadeTask(**fields) for fields in READY_MADE])


@router.post("", status_code=201, dependencies=staff_only)
def create_task(db: RequestDb, once: Once, form: TaskInput) -> TaskOutput:
    return TaskOutput.model_validate(once.create(Task, form, lambda: service.create(db, form)))


@router.get("/{task_id}")
def read_task(task: VisibleTask) -> TaskOutput:
    return TaskOutput.model_validate(task)


@router.put("/{task_id}", dependencies=staff_only)
def change_task(db: RequestDb, task: VisibleTask, form: TaskEdit) -> TaskOutput:
    service.change(db, task, form)
    return TaskOutput.model_validate(task)
