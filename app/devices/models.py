from datetime import datetime
from uuid import UUID

from sqlalchemy.orm import Mapped, mapped_column

from app.columns import Document, Editable, now, reference
from surehand.glove import BUILT_IN_DEVICES, Device, ReadingQuestion


class SavedDevice(Editable):
    __tablename__ = "device"

    name: Mapped[str] = mapped_column(unique=True)
    reading: Mapped[Device] = mapped_column(Document(Device))
    saved_at: Mapped[datetime] = mapped_column(default=now)
    """When `reading` last changed. A new name leaves it alone."""


class ReadByDevice:
    """What a recording remembers of the device that reads it."""

    device: Mapped[Device | None] = mapped_column(Document(Device))
    """A copy, which outlives edits and deletion. None when the file's own header is followed."""
    device_name: Mapped[str | None]
    saved_device_id: Mapped[UUID | None] = reference("device", on_delete="SET NULL")
    device_saved_at: Mapped[datetime | None]
    """The saved device's `saved_at` when the copy was taken."""
    device_chosen: Mapped[bool] = mapped_column(default=False)
    """Someone chose the device, or the header, so no other device applies itself."""
    columns_key: Mapped[str | None] = mapped_column(index=True)
    """Alike for files with the same columns. None until a worker has found them."""
    questions: Mapped[list[ReadingQuestion]] = mapped_column(
        Document(list[ReadingQuestion]), default=list
    )
    """What the last reading left open."""

    @property
    def device_id(self) -> str | None:
        if self.saved_device_id:
            return str(self.saved_device_id)
        keys = {entry.name: key for key, entry in BUILT_IN_DEVICES.items()}
        return keys.get(self.device_name or "")
