from uuid import UUID

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from app.core.columns import Record


class AuditEvent(Record):
    """Holds only opaque ids, and no references, so that it outlives whatever it is about."""

    __tablename__ = "audit_event"
    __table_args__ = (Index("ix_audit_event_created_at", "created_at"),)

    actor_id: Mapped[UUID | None]
    """None if the caller was not signed in."""
    action: Mapped[str]
    target_id: Mapped[UUID | None] = mapped_column(index=True)
    former_subject_id: Mapped[UUID | None]
    """Whose a moved session was before."""
