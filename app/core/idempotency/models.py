from uuid import UUID

from sqlalchemy.orm import Mapped

from app.core.columns import Record


class Creation(Record):
    """Its id is a hash of the account, the path and the client's key."""

    __tablename__ = "creation"

    request_hash: Mapped[UUID]
    created_id: Mapped[UUID | None]
