from fastapi import APIRouter, Request
from fastapi.responses import FileResponse

from app.assessment.examples import service
from app.assessment.examples.schemas import ExampleChoice, TaskGuide
from app.core.errors import NotFoundError
from app.core.queries import find
from app.core.web.transaction import RequestDb
from app.people.callers import Caller, Staff
from app.people.links import public_url
from app.sessions.access import visible_sessions
from app.sessions.tasks.dependencies import VisibleTask
from app.sessions.tasks.schemas import TaskOutput
from surehand.glove import HandPoses

router = APIRouter(prefix="/tasks", tags=["tasks"])


@router.put("/{task_id}/example")
def choose_example(
    db: RequestDb, caller: Staff, task: VisibleTask, form: ExampleChoice
) -> TaskOutput:
    """Publish a session's movement to all trainees, or withdraw it with null."""
    session = find(db, visible_sessions(caller), form.session_id) if form.session_id else None
    service.publish(db, task, session, by=caller)
    return TaskOutput.model_validate(task)


@router.get("/{task_id}/example/poses")
def read_example_poses(db: RequestDb, caller: Caller, task: VisibleTask) -> HandPoses | None:
    """The example's attempt or one repetition, naming nobody; null if there is none to show."""
    return service.typical_movement(db, task, caller=caller)


@router.get("/{task_id}/example/clip", response_class=FileResponse)
def play_example_clip(db: RequestDb, task: VisibleTask) -> FileResponse:
    clip = service.clip(db, task)
    if clip is None:
        raise NotFoundError("This task has no example clip.")
    return FileResponse(clip.path, media_type="video/mp4")


@router.get("/{task_id}/guide")
def read_guide(db: RequestDb, request: Request, task: VisibleTask) -> TaskGuide:
    return TaskGuide(
        practice_url=public_url(f"practise/{task.id}", base_url=str(request.base_url)),
        has_clip=service.clip(db, task) is not None,
    )
