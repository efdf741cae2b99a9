from pathlib import Path

from app.glove.devices.schemas import DeviceMatch, DeviceOutput
from surehand.glove import ReadingPreview


def preview(path: Path, *, name: str, device: DeviceOutput | None) -> ReadingPreview:
    from surehand.glove import preview_reading  # Slow to import, and seldom needed.

    return preview_reading(path, name=name, device=device.reading if device else None)


def match(path: Path, *, name: str, devices: list[DeviceOutput]) -> DeviceMatch:
    from surehand.glove import find_device

    found, reading, _ = find_device(path, name=name, devices={d.id: d.reading for d in devices})
    return DeviceMatch(device_id=found, preview=reading)
