from uuid import UUID

from app.core.audit.models import AuditEvent
from app.core.columns import Actor, Record
from app.core.database import Db


def record(
    db: Db,
    actor: Actor | None,
    action: str,
    target: Record,
    *,
    former_subject_id: UUID | None = None,
) -> None:
    db.add(
        AuditEvent(
            actor_id=actor.id if actor else None,
            action=f"{target.__tablename__}.{action}",
            target_id=target.id,
            former_subject_id=former_subject_id,
        )
    )


def record_failed_sign_in(db: Db, account: Actor | None) -> None:
    """What was typed is never kept, since people type passwords into the wrong field."""
    db.add(AuditEvent(action="account.sign_in_failed", target_id=account.id if account else None))
