from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Depends
from fastapi.responses import FileResponse
from pydantic import ByteSize
from sqlalchemy import select

from app.core.audit import service as audit
from app.core.queries import find
from app.core.uploads import direct
from app.core.uploads.service import Arrival
from app.core.web.paging import Page, Pager
from app.core.web.transaction import RequestDb
from app.people.callers import Admin, Staff, staff_only
from app.video.cameras import drift, switching
from app.video.detectors import teacher
from app.video.detectors.models import Detector
from app.video.detectors.schemas import (
    CameraInput,
    CameraOutput,
    DetectorChoice,
    DetectorOutput,
    DriftOutput,
    TeacherOutput,
)
from app.video.models import Camera

router = APIRouter(tags=["detectors"], dependencies=staff_only)
_BACKBONE_LIMIT = ByteSize(100 * 10**6)


@router.get("/cameras")
def list_cameras(pager: Pager) -> Page[CameraOutput]:
    return pager.page(select(Camera).order_by(Camera.created_at), CameraOutput)


@router.post("/cameras", status_code=201)
def create_camera(db: RequestDb, form: CameraInput) -> CameraOutput:
    return CameraOutput.model_validate(switching.create(db, name=form.name))


@router.put("/cameras/{camera_id}/detector")
def activate_detector(
    db: RequestDb, caller: Staff, camera_id: UUID, form: DetectorChoice
) -> CameraOutput:
    """Reports keep the old detector's metrics until the new one has tracked every video."""
    camera = find(db, select(Camera), camera_id)
    switching.activate(db, camera, find(db, select(Detector), form.detector_id), by=caller)
    return CameraOutput.model_validate(camera)


@router.post("/cameras/{camera_id}/rollback")
def roll_back_detector(db: RequestDb, caller: Staff, camera_id: UUID) -> CameraOutput:
    camera = find(db, select(Camera), camera_id)
    switching.roll_back(db, camera, by=caller)
    return CameraOutput.model_validate(camera)


@router.get("/cameras/{camera_id}/drift")
def read_drift(db: RequestDb, camera_id: UUID) -> DriftOutput:
    """Whether coverage or confidence is lower in the camera's newest videos than before them."""
    return drift.of_camera(db, find(db, select(Camera), camera_id))


@router.get("/teacher")
def read_teacher(db: RequestDb) -> TeacherOutput:
    return TeacherOutput(backbone_supplied=teacher.backbone(db) is not None)


@router.put("/teacher/backbone", status_code=204, **direct.route_options(_BACKBONE_LIMIT))
def supply_backbone(
    db: RequestDb,
    caller: Admin,
    sent: Annotated[Arrival, Depends(direct.sent_file(_BACKBONE_LIMIT))],
) -> None:
    teacher.supply_backbone(db, sent, by=caller)


@router.get("/detectors")
def list_detectors(pager: Pager) -> Page[DetectorOutput]:
    return pager.page(select(Detector).order_by(Detector.created_at.desc()), DetectorOutput)


@router.get("/detectors/{detector_id}/weights", response_class=FileResponse)
def download_weights(db: RequestDb, caller: Staff, detector_id: UUID) -> FileResponse:
    """A safetensors file, as the command line's `--weights` takes it."""
    detector = find(db, select(Detector), detector_id)
    audit.record(db, caller, "downloaded", detector)
    return FileResponse(detector.path, filename=f"detector-{detector.id.hex[-8:]}.safetensors")
