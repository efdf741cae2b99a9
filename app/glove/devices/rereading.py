"""Bringing a saved device's recordings up to date with it."""

from uuid import UUID

from sqlalchemy import ColumnElement, and_, func, or_, select

from app.core.audit import service as audit
from app.core.database import Db, lock
from app.glove import needs
from app.glove.devices import matching, service
from app.glove.devices.schemas import DeviceOutput, DeviceStatus, RecordingCounts
from app.glove.models import Recording, SavedDevice
from app.people.models import Account


def status(db: Db, device: DeviceOutput) -> DeviceStatus:
    counts = RecordingCounts()
    if not device.built_in:
        groups = _groups(device)
        counting = select(*(func.count(Recording.id).filter(each) for each in groups.values()))
        numbers = db.execute(counting.where(Recording.binned_at.is_(None))).one()
        counts = RecordingCounts(**dict(zip(groups, numbers, strict=True)))
    return DeviceStatus(**dict(device), recordings=counts)


def read_with(db: Db, recording: Recording, device: DeviceOutput | None, *, chosen: bool) -> None:
    needs.withdraw_reading(db, recording)
    matching.use(recording, device, chosen=chosen)


def read_again(db: Db, row: SavedDevice, *, by: Account) -> None:
    lock(db, row)
    device = service.describe(row)
    groups = _groups(device)
    due = or_(groups["outdated"], groups["failed"])
    for recording in db.scalars(select(Recording).where(due)).all():
        read_with(db, recording, device, chosen=recording.device_chosen)
    for recording in db.scalars(select(Recording).where(groups["fitting"])).all():
        read_with(db, recording, None, chosen=False)
        matching.offer(recording, device)
    # Nothing is known of these files' columns, so the worker finds out whether any device fits.
    unopened = and_(Recording.columns_key.is_(None), ~Recording.device_chosen, _unread(), ~_busy())
    for recording in db.scalars(select(Recording).where(unopened)).all():
        read_with(db, recording, None, chosen=False)
    audit.record(db, by, "recordings_read_again", row)


def _groups(device: DeviceOutput) -> dict[str, ColumnElement[bool]]:
    """By the fields of `RecordingCounts`."""
    its = Recording.saved_device_id == UUID(device.id)
    up_to_date = Recording.device_saved_at.is_not_distinct_from(device.saved_at)
    failed_with_an_older_one = and_(~its, _unread(), Recording.device_saved_at < device.saved_at)
    return {
        "total": its,
        "outdated": and_(its, ~up_to_date),
        "in_progress": and_(its, _busy()),
        "failed": and_(its, up_to_date, _unread(), ~_busy()),
        "fitting": and_(
            Recording.columns_key == matching.key_of_device(device.reading),
            ~Recording.device_chosen,
            or_(Recording.saved_device_id.is_(None), failed_with_an_older_one),
        ),
    }


def _unread() -> ColumnElement[bool]:
    return ~Recording.analysis.has()


def _busy() -> ColumnElement[bool]:
    return Recording.reading_need == "now"
