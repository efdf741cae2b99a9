from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Depends
from sqlalchemy import select

from app.core.queries import find
from app.core.web.transaction import RequestDb
from app.people.callers import Staff, staff_only
from app.video.cameras import service
from app.video.cameras.schemas import CameraView, ViewEdit
from app.video.dependencies import VisibleVideo
from app.video.models import Camera
from app.video.schemas import CameraChoice, VideoOutput

router = APIRouter(tags=["cameras"], dependencies=staff_only)


def _camera(db: RequestDb, camera_id: UUID) -> Camera:
    return find(db, select(Camera), camera_id)


OneCamera = Annotated[Camera, Depends(_camera)]


@router.get("/cameras/{camera_id}/view")
def read_camera_view(db: RequestDb, camera: OneCamera) -> CameraView:
    return service.describe(db, camera)


@router.put("/cameras/{camera_id}/view")
def set_camera_view(db: RequestDb, caller: Staff, camera: OneCamera, form: ViewEdit) -> CameraView:
    """New masks withdraw every picture of the camera's videos until it has been made again.

    A new scale measures them again.
    """
    service.set_view(db, camera, form, by=caller)
    return service.describe(db, camera)


@router.put("/videos/{video_id}/camera")
def move_video(
    db: RequestDb, caller: Staff, video: VisibleVideo, form: CameraChoice
) -> VideoOutput:
    """It takes that camera's masks, scale and detector."""
    service.move(db, video, _camera(db, form.camera_id), by=caller)
    return VideoOutput.model_validate(video)
