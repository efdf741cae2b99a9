from pathlib import Path
from uuid import UUID

from sqlalchemy import BigInteger
from sqlalchemy.orm import Mapped, mapped_column

from app.core.columns import Record
from app.core.settings import settings


def folder_of(owner_id: UUID) -> Path:
    return settings().folder("files") / owner_id.hex


class Store(Record):
    """One row, whose random id tells this lab's database from any other."""

    __tablename__ = "store"


class StoredFile(Record):
    """A file that never changes. Its owner is the recording, video or detector it belongs to."""

    __tablename__ = "stored_file"

    owner_id: Mapped[UUID] = mapped_column(index=True)
    size: Mapped[int] = mapped_column(BigInteger)
    sha256: Mapped[str] = mapped_column(index=True)

    @property
    def path(self) -> Path:
        return folder_of(self.owner_id) / self.id.hex
