from uuid import UUID

from sqlalchemy import select, update

from app.core.audit import service as audit
from app.core.columns import now
from app.core.database import Db
from app.core.errors import ConflictError, NotFoundError
from app.core.queries import add, assign, check_revision
from app.glove.devices.schemas import DeviceEdit, DeviceInput, DeviceOutput
from app.glove.models import Recording, SavedDevice
from app.people.models import Account
from surehand.errors import InputError
from surehand.glove import BUILT_IN_DEVICES, LENGTH_UNITS_M, Device


def catalogue(db: Db) -> list[DeviceOutput]:
    """The built-in devices, then the lab's own."""
    built_in = [
        DeviceOutput(id=key, name=entry.name, built_in=True, reading=entry.device)
        for key, entry in BUILT_IN_DEVICES.items()
    ]
    return built_in + [describe(row) for row in db.scalars(select(SavedDevice).order_by("name"))]


def choose(db: Db, device_id: str | None) -> DeviceOutput | None:
    return None if device_id is None else find(db, device_id)


def find(db: Db, device_id: str) -> DeviceOutput:
    for device in catalogue(db):
        if device.id == device_id.lower():
            return device
    raise NotFoundError("There is no such device.")


def find_saved(db: Db, device_id: str) -> SavedDevice:
    device = find(db, device_id)
    if device.built_in:
        raise ConflictError(f"{device.name} is built in. Save a copy of it, and change that.")
    return db.get_one(SavedDevice, UUID(device.id))


def latest_first(db: Db) -> list[DeviceOutput]:
    """The saved devices, in the order in which they are tried on a file."""
    latest = select(SavedDevice).order_by(SavedDevice.saved_at.desc())
    return [describe(row) for row in db.scalars(latest)]


def describe(row: SavedDevice) -> DeviceOutput:
    fields = {name: getattr(row, name) for name in ("name", "reading", "revision", "saved_at")}
    return DeviceOutput(id=str(row.id), built_in=False, **fields)


def create(db: Db, form: DeviceInput, *, by: Account) -> SavedDevice:
    _check_name(db, form.name)
    row = add(db, SavedDevice(name=form.name, reading=_answered(form)))
    audit.record(db, by, "created", row)
    return row


def change(db: Db, row: SavedDevice, form: DeviceEdit, *, by: Account) -> None:
    """Its recordings take the new name at once, and the new reading when they are read again."""
    check_revision(db, row, form.revision)
    _check_name(db, form.name, own_id=str(row.id))
    changed = assign(db, row, {"name": form.name, "reading": _answered(form)})
    if "reading" in changed:
        row.saved_at = now()
    if "name" in changed:
        db.execute(update(Recording).filter_by(saved_device_id=row.id).values(device_name=row.name))
    if changed:
        audit.record(db, by, "changed", row)


def delete(db: Db, row: SavedDevice, *, by: Account) -> None:
    """Its recordings stay as they were read, and another device may take them over."""
    db.execute(update(Recording).filter_by(saved_device_id=row.id).values(device_chosen=False))
    audit.record(db, by, "deleted", row)
    db.delete(row)


def _answered(form: DeviceInput) -> Device:
    from surehand.glove import set_sensors  # Slow to import, and seldom needed.

    known = {column.channel.sensor for column in form.reading.columns if column.channel}
    for sensor in form.sensors:
        if sensor.name not in known:
            listed = ", ".join(sorted(filter(None, known))) or "unnamed"
            raise InputError(f"There is no sensor {sensor.name}. The sensors are: {listed}.")
        if sensor.unit not in (None, *LENGTH_UNITS_M):
            raise InputError(f"{sensor.unit} is not a length. Give {', '.join(LENGTH_UNITS_M)}.")
    return set_sensors(form.reading, form.sensors)


def _check_name(db: Db, name: str, *, own_id: str | None = None) -> None:
    if name.casefold() in {each.name.casefold() for each in catalogue(db) if each.id != own_id}:
        raise ConflictError(f"There is already a device called {name}.")
