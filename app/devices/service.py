from sqlalchemy import select

from app.database import Db
from app.devices.models import SavedDevice
from app.devices.schemas import DeviceInput, DeviceOutput
from app.queries import add
from app.refusals import ConflictError, NotFoundError
from surehand.glove.device import BUILT_IN_DEVICES


def catalogue(db: Db) -> list[DeviceOutput]:
    """The built-in devices, then the lab's own."""
    built_in = [
        DeviceOutput(id=key, name=entry.name, built_in=True, reading=entry.device)
        for key, entry in BUILT_IN_DEVICES.items()
    ]
    return built_in + [_output(row) for row in db.scalars(select(SavedDevice).order_by("name"))]


def choose(db: Db, device_id: str | None) -> DeviceOutput | None:
    if device_id is None:
        return None
    for device in catalogue(db):
        if device.id == device_id:
            return device
    raise NotFoundError("There is no such device.")


def create(db: Db, form: DeviceInput) -> DeviceOutput:
    if form.name.casefold() in {device.name.casefold() for device in catalogue(db)}:
        raise ConflictError(f"There is already a device called {form.name}.")
    return _output(add(db, SavedDevice(name=form.name, reading=form.reading)))


def _output(row: SavedDevice) -> DeviceOutput:
    return DeviceOutput(id=str(row.id), name=row.name, built_in=False, reading=row.reading)
