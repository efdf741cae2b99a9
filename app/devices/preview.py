from pathlib import Path

from app.devices.schemas import DeviceOutput
from surehand.glove.device import ReadingPreview


def preview(path: Path, *, name: str, device: DeviceOutput | None) -> ReadingPreview:
    from surehand.glove.reading import preview_reading  # Slow to import, and seldom needed.

    return preview_reading(path, name=name, device=device.reading if device else None)
