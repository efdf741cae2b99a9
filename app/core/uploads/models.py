import os
from pathlib import Path
from uuid import UUID

from sqlalchemy import BigInteger
from sqlalchemy.orm import Mapped, mapped_column

from app.core.columns import Record, part_of
from app.core.settings import settings


class Upload(Record):
    """A file on its way in. The bytes on disk are the only count of how far it has come."""

    __tablename__ = "upload"

    account_id: Mapped[UUID] = part_of("account")
    name: Mapped[str]
    size: Mapped[int] = mapped_column(BigInteger)

    @property
    def path(self) -> Path:
        return settings().folder("uploads") / self.id.hex

    @property
    def received(self) -> int:
        try:
            # A network file system may give a stale size for a file that has not been opened.
            with self.path.open("rb") as file:
                return file.seek(0, os.SEEK_END)
        except FileNotFoundError:
            return 0
