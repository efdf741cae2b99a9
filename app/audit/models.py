from uuid import UUID

from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.accounts.models import Account
from app.columns import Record
from app.subjects.models import Subject


class AuditEvent(Record):
    """Holds only opaque ids, and no references, so that it outlives whatever it is about."""

    __tablename__ = "audit_event"

    actor_id: Mapped[UUID]
    action: Mapped[str]
    target_id: Mapped[UUID] = mapped_column(index=True)
    former_subject_id: Mapped[UUID | None]
    """Whose a moved session was before."""

    actor: Mapped[Account | None] = relationship(
        primaryjoin="foreign(AuditEvent.actor_id) == Account.id", viewonly=True, lazy="selectin"
    )
    former_subject: Mapped[Subject | None] = relationship(
        primaryjoin="foreign(AuditEvent.former_subject_id) == Subject.id",
        viewonly=True,
        lazy="joined",
    )
