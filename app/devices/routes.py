from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Depends
from sqlalchemy import select

from app.accounts.callers import staff_only
from app.devices import service
from app.devices.models import SavedDevice
from app.devices.preview import preview
from app.devices.schemas import DeviceInput, DeviceOutput
from app.queries import find
from app.settings import settings
from app.uploads import direct
from app.uploads.service import Arrival
from app.web.paging import Page, Pager
from app.web.transaction import RequestDb
from surehand.glove.device import ReadingPreview

router = APIRouter(prefix="/devices", tags=["devices"], dependencies=staff_only)
_LIMIT = settings().max_recording_size


@router.get("")
def list_devices(db: RequestDb, pager: Pager) -> Page[DeviceOutput]:
    return pager.page_of_list(service.catalogue(db))


@router.post("", status_code=201)
def create_device(db: RequestDb, form: DeviceInput) -> DeviceOutput:
    return service.create(db, form)


@router.delete("/{device_id}", status_code=204)
def delete_device(db: RequestDb, device_id: UUID) -> None:
    """Recordings keep their own copy of the device that read them."""
    db.delete(find(db, select(SavedDevice), device_id))


@router.post("/preview", **direct.route_options(_LIMIT))
def preview_file(
    db: RequestDb,
    sent: Annotated[Arrival, Depends(direct.sent_file(_LIMIT))],
    device_id: str | None = None,
) -> ReadingPreview:
    """How a glove file would be read. Nothing is kept. The first lines of a text file will do."""
    return preview(sent.path, name=sent.name, device=service.choose(db, device_id))
