"""What recordings and videos have in common: an uploaded original in a session."""

from uuid import UUID

from sqlalchemy.orm import Mapped, declared_attr, relationship

from app.core.columns import Binnable, Record, reference
from app.core.files.models import StoredFile
from app.sessions.models import Session


class Attachment(Binnable, Record):
    __abstract__ = True

    session_id: Mapped[UUID] = reference("session")
    name: Mapped[str]
    original_id: Mapped[UUID] = reference("stored_file")

    @declared_attr
    def session(self) -> Mapped[Session]:
        return relationship(Session)

    @declared_attr
    def original(self) -> Mapped[StoredFile]:
        return relationship(StoredFile, foreign_keys=self.original_id, lazy="joined")  # type: ignore[arg-type]

    @property
    def size(self) -> int:
        return self.original.size

    @property
    def sha256(self) -> str:
        return self.original.sha256
