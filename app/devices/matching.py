"""Which device reads a recording: the one that was chosen, or the saved one with its columns."""

from collections.abc import Iterable
from hashlib import sha256
from uuid import UUID

from sqlalchemy import select

from app.database import Db, transaction
from app.devices import service
from app.devices.models import SavedDevice
from app.devices.schemas import DeviceOutput
from app.jobs.leases import Lease
from app.recordings.models import Recording
from surehand.errors import InputError
from surehand.glove.device import Device


def use(recording: Recording, device: DeviceOutput | None, *, chosen: bool) -> None:
    recording.device = device.reading if device else None
    recording.device_name = device.name if device else None
    recording.saved_device_id = UUID(device.id) if device and not device.built_in else None
    recording.device_saved_at = device.saved_at if device else None
    recording.device_chosen = chosen


def settle_device(lease: Lease) -> Recording:
    """The job's recording, with the device that is to read it. Only for workers: it opens the file.

    The device is stored before the reading, so that a failure can name it too.
    """
    with transaction() as db:
        recording = db.get_one(Recording, lease.target_id)
    key = _key_of_file(recording)
    with lease.writing() as db:
        recording = db.get_one(Recording, recording.id)
        recording.columns_key = key
        if recording.device is None and not recording.device_chosen:
            use(recording, _latest_with(db, key), chosen=False)
    return recording


def key_of_device(device: Device) -> str:
    return _key(column.name for column in device.columns)


def _key_of_file(recording: Recording) -> str:
    from surehand.glove.table_finding import read_table  # Slow to import, and seldom needed.

    try:
        return _key(read_table(recording.original.path, name=recording.name).names)
    except InputError:
        return _key([])  # Reading it will fail too, and give the cause.


def _key(names: Iterable[str]) -> str:
    return sha256("\n".join(sorted(name.casefold() for name in names)).encode()).hexdigest()


def _latest_with(db: Db, key: str) -> DeviceOutput | None:
    saved = db.scalars(select(SavedDevice).order_by(SavedDevice.saved_at.desc())).all()
    return next((service.describe(row) for row in saved if key_of_device(row.reading) == key), None)
