from fastapi import APIRouter
from sqlalchemy import select

from app.accounts.callers import Caller, Staff, signed_in, staff_only
from app.queries import find
from app.sessions.access import visible_sessions
from app.tasks import example, service
from app.tasks.dependencies import VisibleTask
from app.tasks.models import Task
from app.tasks.schemas import ExampleChoice, TaskInput, TaskOutput
from app.web.paging import Page, Pager
from app.web.transaction import RequestDb
from surehand.glove.display import HandPoses

router = APIRouter(prefix="/tasks", tags=["tasks"])


@router.get("", dependencies=signed_in)
def list_tasks(pager: Pager) -> Page[TaskOutput]:
    return pager.page(select(Task).order_by(Task.name), TaskOutput)


@router.post("", status_code=201, dependencies=staff_only)
def create_task(db: RequestDb, form: TaskInput) -> TaskOutput:
    return TaskOutput.model_validate(service.create(db, form))


@router.get("/{task_id}")
def read_task(task: VisibleTask) -> TaskOutput:
    return TaskOutput.model_validate(task)


@router.put("/{task_id}", dependencies=staff_only)
def change_task(db: RequestDb, task: VisibleTask, form: TaskInput) -> TaskOutput:
    service.change(db, task, form)
    return TaskOutput.model_validate(task)


@router.put("/{task_id}/example")
def choose_example(
    db: RequestDb, caller: Staff, task: VisibleTask, form: ExampleChoice
) -> TaskOutput:
    """Publish a session's movement to all trainees, or withdraw it with null."""
    session = find(db, visible_sessions(caller), form.session_id) if form.session_id else None
    example.publish(db, task, session, by=caller)
    return TaskOutput.model_validate(task)


@router.get("/{task_id}/example/poses")
def read_example_poses(db: RequestDb, caller: Caller, task: VisibleTask) -> HandPoses | None:
    """One repetition of the example, naming nobody; null if there is none to show."""
    return example.typical_repetition(db, task, caller=caller)
