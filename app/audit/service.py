from uuid import UUID

from app.accounts.models import Account
from app.audit.models import AuditEvent
from app.columns import Record
from app.database import Db


def record(
    db: Db, actor: Account, action: str, target: Record, *, former_subject_id: UUID | None = None
) -> None:
    db.add(
        AuditEvent(
            actor_id=actor.id,
            action=f"{target.__tablename__}.{action}",
            target_id=target.id,
            former_subject_id=former_subject_id,
        )
    )
