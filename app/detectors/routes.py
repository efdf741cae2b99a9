from uuid import UUID

from fastapi import APIRouter
from fastapi.responses import FileResponse
from sqlalchemy import select

from app.accounts.callers import Staff, staff_only
from app.detectors import cameras
from app.detectors.models import Camera, Detector
from app.detectors.schemas import CameraInput, CameraOutput, DetectorChoice, DetectorOutput
from app.queries import find
from app.web.paging import Page, Pager
from app.web.transaction import RequestDb

router = APIRouter(tags=["detectors"], dependencies=staff_only)


@router.get("/cameras")
def list_cameras(pager: Pager) -> Page[CameraOutput]:
    return pager.page(select(Camera).order_by(Camera.created_at), CameraOutput)


@router.post("/cameras", status_code=201)
def create_camera(db: RequestDb, form: CameraInput) -> CameraOutput:
    return CameraOutput.model_validate(cameras.create(db, name=form.name))


@router.put("/cameras/{camera_id}/detector")
def activate_detector(
    db: RequestDb, caller: Staff, camera_id: UUID, form: DetectorChoice
) -> CameraOutput:
    """Reports keep the old detector's metrics until the new one has tracked every video."""
    camera = find(db, select(Camera), camera_id)
    cameras.activate(db, camera, find(db, select(Detector), form.detector_id), by=caller)
    return CameraOutput.model_validate(camera)


@router.get("/detectors")
def list_detectors(pager: Pager) -> Page[DetectorOutput]:
    return pager.page(select(Detector).order_by(Detector.created_at.desc()), DetectorOutput)


@router.get("/detectors/{detector_id}/weights", response_class=FileResponse)
def download_weights(db: RequestDb, detector_id: UUID) -> FileResponse:
    """A safetensors file, as the command line's `--weights` takes it."""
    detector = find(db, select(Detector), detector_id)
    return FileResponse(detector.path, filename=f"detector-{detector.id.hex[-8:]}.safetensors")
