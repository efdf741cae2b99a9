from typing import Annotated

from fastapi import APIRouter, Depends

from app.core.settings import settings
from app.core.uploads import multipart
from app.core.uploads.service import ReceivedFile
from app.core.web.paging import Page, Pager
from app.core.web.transaction import RequestDb
from app.glove.devices import rereading, service
from app.glove.devices.preview import match, preview
from app.glove.devices.schemas import DeviceEdit, DeviceInput, DeviceMatch, DeviceStatus
from app.glove.models import SavedDevice
from app.people.callers import Staff, staff_only
from surehand.glove import ReadingPreview

router = APIRouter(prefix="/devices", tags=["devices"], dependencies=staff_only)
_LIMIT = settings().max_recording_size


def _saved_device(db: RequestDb, device_id: str) -> SavedDevice:
    return service.find_saved(db, device_id)


Saved = Annotated[SavedDevice, Depends(_saved_device)]
Sent = Annotated[ReceivedFile, Depends(multipart.sent_file(_LIMIT))]


@router.get("")
def list_devices(db: RequestDb, pager: Pager) -> Page[DeviceStatus]:
    return pager.page_of_list([rereading.status(db, each) for each in service.catalogue(db)])


@router.post("", status_code=201)
def create_device(db: RequestDb, caller: Staff, form: DeviceInput) -> DeviceStatus:
    """From now on it reads files with its columns that are sent with no device."""
    return rereading.status(db, service.describe(service.create(db, form, by=caller)))


@router.get("/{device_id}")
def read_device(db: RequestDb, device_id: str) -> DeviceStatus:
    return rereading.status(db, service.find(db, device_id))


@router.put("/{device_id}")
def change_device(db: RequestDb, caller: Staff, device: Saved, form: DeviceEdit) -> DeviceStatus:
    """Its recordings stay as they were read until they are read again."""
    service.change(db, device, form, by=caller)
    return rereading.status(db, service.describe(device))


@router.post("/{device_id}/read-again", status_code=202)
def read_recordings_again(db: RequestDb, caller: Staff, device: Saved) -> DeviceStatus:
    """Read its outdated and failed recordings, and those that it fits."""
    rereading.read_again(db, device, by=caller)
    return rereading.status(db, service.describe(device))


@router.delete("/{device_id}", status_code=204)
def delete_device(db: RequestDb, caller: Staff, device: Saved) -> None:
    """Recordings keep their own copy of the device that read them."""
    service.delete(db, device, by=caller)


@router.post("/preview", **multipart.route_options(_LIMIT))
def preview_file(db: RequestDb, sent: Sent, device_id: str | None = None) -> ReadingPreview:
    """How a glove file would be read. Nothing is kept. The first lines of a text file will do."""
    return preview(sent.path, name=sent.name, device=service.choose(db, device_id))


@router.post("/match", **multipart.route_options(_LIMIT))
def match_file(db: RequestDb, sent: Sent) -> DeviceMatch:
    """The saved device that would read a file sent with none, and how. Nothing is kept."""
    return match(sent.path, name=sent.name, devices=service.latest_first(db))
