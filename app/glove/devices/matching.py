"""Which device reads a recording: the one that was chosen, or the saved one with its columns."""

from collections.abc import Iterable
from hashlib import sha256
from uuid import UUID

from app.core.database import Db, transaction
from app.core.jobs.leases import Lease
from app.glove.devices import service
from app.glove.devices.schemas import DeviceOutput
from app.glove.models import Recording, SavedDevice
from app.sessions.models import Session
from surehand.errors import InputError
from surehand.glove import Device, Signals


def use(recording: Recording, device: DeviceOutput | None, *, chosen: bool) -> None:
    recording.device = device.reading if device else None
    recording.device_name = device.name if device else None
    recording.saved_device_id = UUID(device.id) if device and not device.built_in else None
    recording.device_saved_at = device.saved_at if device else None
    recording.device_chosen = chosen
    recording.questions = []


def offer(recording: Recording, device: DeviceOutput) -> None:
    """Have the next reading try this device before the others, if it applies to the file."""
    use(recording, device, chosen=False)
    recording.device = None


def read_by_device(lease: Lease) -> tuple[Recording, Signals]:
    """The job's recording and its signals. Only for workers, since it parses the whole file.

    The device and the open questions are stored at once, so that a failure shows them too.
    """
    from surehand.glove import find_device, inspect_file

    with transaction() as db:
        recording = db.get_one(Recording, lease.target_id)
        saved = sorted(service.latest_first(db), key=lambda each: each.id != recording.device_id)
        # One that is read again for an upgrade or for its task keeps to its header.
        settled = recording.device_chosen or bool(recording.device or recording.analysis)
    path, name = recording.original.path, recording.name
    place = None
    if settled:
        preview, signals = inspect_file(path, name=name, device=recording.device)
    else:
        devices = {place: each.reading for place, each in enumerate(saved)}
        place, preview, signals = find_device(path, name=name, devices=devices)
    with lease.writing(holding=(Session, recording.session_id)) as db:
        recording = db.get_one(Recording, recording.id)
        if not settled:
            _link(db, recording, None if place is None else saved[place])
        recording.columns_key = _key(preview.header)
        recording.questions = list(preview.questions)
    if signals is None:
        raise InputError(" ".join(each.message for each in preview.questions if each.required))
    return recording, signals


def key_of_device(device: Device) -> str:
    return _key(column.name for column in device.columns)


def _link(db: Db, recording: Recording, device: DeviceOutput | None) -> None:
    """The device may have been renamed or deleted while the file was being parsed."""
    row = db.get(SavedDevice, UUID(device.id)) if device else None
    use(recording, device, chosen=False)
    recording.saved_device_id = row.id if row else None
    if row:
        recording.device_name = row.name


def _key(names: Iterable[str]) -> str:
    return sha256("\n".join(sorted(name.casefold() for name in names)).encode()).hexdigest()
