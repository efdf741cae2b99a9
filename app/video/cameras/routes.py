from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Depends
from sqlalchemy import select

from app.core.queries import find
from app.core.web.paging import Page, Pager
from app.core.web.transaction import RequestDb
from app.people.callers import Staff, staff_only
from app.video.cameras import drift, service, switching
from app.video.cameras.schemas import (
    CameraInput,
    CameraOutput,
    CameraView,
    DetectorChoice,
    DriftOutput,
    ViewEdit,
)
from app.video.dependencies import VisibleVideo
from app.video.detectors.models import Detector
from app.video.models import Camera
from app.video.schemas import CameraChoice, VideoOutput

router = APIRouter(tags=["cameras"], dependencies=staff_only)


def _camera(db: RequestDb, camera_id: UUID) -> Camera:
    return find(db, select(Camera), camera_id)


OneCamera = Annotated[Camera, Depends(_camera)]


@router.get("/cameras")
def list_cameras(pager: Pager) -> Page[CameraOutput]:
    return pager.page(select(Camera).order_by(Camera.created_at), CameraOutput)


@router.post("/cameras", status_code=201)
def create_camera(db: RequestDb, form: CameraInput) -> CameraOutput:
    return CameraOutput.model_validate(switching.create(db, name=form.name))


@router.put("/cameras/{camera_id}/detector")
def activate_detector(
    db: RequestDb, caller: Staff, camera: OneCamera, form: DetectorChoice
) -> CameraOutput:
    """Reports keep the old detector's metrics until the new one has tracked every video."""
    switching.activate(db, camera, find(db, select(Detector), form.detector_id), by=caller)
    return CameraOutput.model_validate(camera)


@router.post("/cameras/{camera_id}/rollback")
def roll_back_detector(db: RequestDb, caller: Staff, camera: OneCamera) -> CameraOutput:
    switching.roll_back(db, camera, by=caller)
    return CameraOutput.model_validate(camera)


@router.get("/cameras/{camera_id}/drift")
def read_drift(db: RequestDb, camera: OneCamera) -> DriftOutput:
    """Whether coverage or confidence is lower in the camera's newest videos than before them."""
    return drift.of_camera(db, camera)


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
