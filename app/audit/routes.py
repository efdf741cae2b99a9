from datetime import datetime
from uuid import UUID

from fastapi import APIRouter
from sqlalchemy import select

from app.accounts.callers import staff_only
from app.audit.models import AuditEvent
from app.schemas import Named, Output
from app.subjects.schemas import SubjectName
from app.web.paging import Page, Pager

router = APIRouter(tags=["audit"], dependencies=staff_only)


class AuditEventOutput(Output):
    id: UUID
    created_at: datetime
    actor: Named | None
    action: str
    target_id: UUID
    former_subject: SubjectName | None


@router.get("/audit-events")
def list_audit_events(pager: Pager, target_id: UUID | None = None) -> Page[AuditEventOutput]:
    query = select(AuditEvent).order_by(AuditEvent.created_at.desc())
    return pager.page(
        query.filter_by(target_id=target_id) if target_id else query, AuditEventOutput
    )
