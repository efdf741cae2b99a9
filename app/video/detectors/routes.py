from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Depends
from fastapi.responses import FileResponse
from pydantic import ByteSize
from sqlalchemy import select

from app.core.audit import service as audit
from app.core.queries import find
from app.core.uploads import multipart
from app.core.uploads.service import ReceivedFile
from app.core.web.paging import Page, Pager
from app.core.web.transaction import RequestDb
from app.people.callers import Admin, Staff, staff_only
from app.video.detectors import teacher
from app.video.detectors.models import Detector
from app.video.detectors.schemas import DetectorOutput, TeacherOutput

router = APIRouter(tags=["detectors"], dependencies=staff_only)
_BACKBONE_LIMIT = ByteSize(100 * 10**6)


@router.get("/teacher")
def read_teacher(db: RequestDb) -> TeacherOutput:
    return TeacherOutput(backbone_supplied=teacher.backbone(db) is not None)


@router.put("/teacher/backbone", status_code=204, **multipart.route_options(_BACKBONE_LIMIT))
def supply_backbone(
    db: RequestDb,
    caller: Admin,
    sent: Annotated[ReceivedFile, Depends(multipart.sent_file(_BACKBONE_LIMIT))],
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
