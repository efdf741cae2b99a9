from sqlalchemy.orm import Mapped, mapped_column

from app.columns import Document, Record
from surehand.glove.device import Device


class SavedDevice(Record):
    __tablename__ = "device"

    name: Mapped[str] = mapped_column(unique=True)
    reading: Mapped[Device] = mapped_column(Document(Device))
