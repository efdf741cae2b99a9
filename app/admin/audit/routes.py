from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial
from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Query
from pydantic import AwareDatetime, Field
from sqlalchemy import select

from app.admin.audit import targets
from app.admin.audit.kinds import AuditKind, kind_of_event
from app.admin.audit.schemas import AuditEventOutput
from app.core.audit.models import AuditEvent
from app.core.database import Db
from app.core.schemas import Named
from app.core.web.paging import Page, Pager
from app.core.web.transaction import RequestDb
from app.people.callers import Staff, staff_only
from app.people.models import Account

router = APIRouter(tags=["audit"])
# Nearer the calendar's ends, a time may have no equal in UTC.
Moment = Annotated[
    AwareDatetime, Field(gt=datetime(2, 1, 1, tzinfo=UTC), lt=datetime(9999, 1, 1, tzinfo=UTC))
]


@router.get("/audit-events")
def list_audit_events(
    db: RequestDb,
    caller: Staff,
    pager: Pager,
    target_id: UUID | None = None,
    account_id: Annotated[UUID | None, Query(description="Done by it, or to it")] = None,
    kind: AuditKind | None = None,
    since: Moment | None = None,
    before: Moment | None = None,
) -> Page[AuditEventOutput]:
    """The latest first. Only admins see sign-ins and tokens."""
    query = select(AuditEvent).order_by(AuditEvent.created_at.desc())
    if caller.role != "admin":
        query = query.where(kind_of_event() != "sign_ins")
    if target_id:
        query = query.where(AuditEvent.target_id == target_id)
    if account_id:
        query = query.where(
            (AuditEvent.actor_id == account_id) | (AuditEvent.target_id == account_id)
        )
    if kind:
        query = query.where(kind_of_event() == kind)
    if since:
        query = query.where(AuditEvent.created_at >= since)
    if before:
        query = query.where(AuditEvent.created_at < before)
    return pager.page_with(query, partial(_with_targets, db))


@router.get("/audit-events/people", dependencies=staff_only)
def list_audited_people(pager: Pager) -> Page[Named]:
    """The name of every account, to filter by."""
    return pager.page(select(Account).order_by(Account.name), Named)


def _with_targets(db: Db, events: Sequence[AuditEvent]) -> list[AuditEventOutput]:
    found = targets.look_up(db, events)
    shown = map(AuditEventOutput.model_validate, events)
    return [each.model_copy(update={"target": found.get(each.target_id)}) for each in shown]
