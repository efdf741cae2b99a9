from fastapi import APIRouter, Request
from fastapi.responses import FileResponse
from sqlalchemy import select
from sqlalchemy.orm import selectinload

from app.assessment.examples import service as example
from app.core.errors import NotFoundError
from app.core.queries import find
from app.core.web.paging import Page, Pager
from app.core.web.transaction import RequestDb
from app.people.callers import Caller, Staff, signed_in, staff_only
from app.people.idempotency import Once
from app.people.links import public_url
from app.sessions.access import visible_sessions
from app.sessions.tasks import service
from app.sessions.tasks.dependencies import VisibleTask
from app.sessions.tasks.models import Task
from app.sessions.tasks.ready_made import READY_MADE
from app.sessions.tasks.schemas import (
    ExampleChoice,
    ReadyMadeTask,
    TaskEdit,
    TaskGuide,
    TaskInput,
    TaskOutput,
)
from surehand.glove import HandPoses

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
    """The example's attempt or one repetition, naming nobody; null if there is none to show."""
    return example.typical_movement(db, task, caller=caller)


@router.get("/{task_id}/example/clip", response_class=FileResponse)
def play_example_clip(db: RequestDb, task: VisibleTask) -> FileResponse:
    clip = example.clip(db, task)
    if clip is None:
        raise NotFoundError("This task has no example clip.")
    return FileResponse(clip.path, media_type="video/mp4")


@router.get("/{task_id}/guide")
def read_guide(db: RequestDb, request: Request, task: VisibleTask) -> TaskGuide:
    return TaskGuide(
        practice_url=public_url(f"practise/{task.id}", base_url=str(request.base_url)),
        has_clip=example.clip(db, task) is not None,
    )
