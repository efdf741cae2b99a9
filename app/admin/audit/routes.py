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
from app.core.queries import Row
from app.core.schemas import Named
from app.core.web.paging import Page, Pager
from app.core.web.transaction import RequestDb
from app.people.callers import Staff, staff_only
from app.people.models import Account, Subject

router = APIRouter(tags=["audit"])
# Nearer the calendar's ends, a time may have no equal in UTC.
Timestamp = Annotated[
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
    since: Timestamp | None = None,
    before: Timestamp | None = None,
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
    actors = _by_id(db, Account, [each.actor_id for each in events])
    subjects = _by_id(db, Subject, [each.former_subject_id for each in events])
    return [
        AuditEventOutput.model_validate(
            {
                "id": each.id,
                "created_at": each.created_at,
                "actor": actors.get(each.actor_id),
                "action": each.action,
                "target_id": each.target_id,
                "target": found.get(each.target_id),
                "former_subject": subjects.get(each.former_subject_id),
            }
        )
        for each in events
    ]


def _by_id(db: Db, table: type[Row], ids: list[UUID | None]) -> dict[UUID | None, Row]:
    return {row.id: row for row in db.scalars(select(table).where(table.id.in_(set(ids))))}
