from datetime import datetime
from typing import Literal
from uuid import UUID

from fastapi import APIRouter
from sqlalchemy import select
from sqlalchemy.orm import contains_eager

from app.admin.bin import service
from app.core.audit import service as audit
from app.core.database import see_the_bin
from app.core.schemas import Output
from app.core.web.paging import Page, Pager
from app.core.web.transaction import RequestDb
from app.glove.models import Recording
from app.people.callers import Admin, Staff, staff_only
from app.people.subjects.schemas import SubjectName
from app.sessions.models import Session
from app.video.models import Video

router = APIRouter(prefix="/bin", tags=["bin"], dependencies=staff_only)


class BinItem(Output):
    id: UUID
    kind: Literal["session", "recording", "video"]
    name: str
    subject: SubjectName
    binned_at: datetime
    gone_at: datetime


def _describe(item: service.Item) -> BinItem:
    assert item.binned_at is not None
    session = item if isinstance(item, Session) else item.session
    return BinItem.model_validate(
        {
            "id": item.id,
            "kind": item.__tablename__,
            "name": getattr(item, "name", f"{session.task.name}, {session.performed_on}"),
            "subject": session.subject,
            "binned_at": item.binned_at,
            "gone_at": item.binned_at + service.KEPT_FOR,
        }
    )


@router.get("")
def list_bin(db: RequestDb, pager: Pager) -> Page[BinItem]:
    """The latest first. A session's own files are not listed apart from it."""
    see_the_bin(db)
    items: list[service.Item] = [*db.scalars(select(Session).where(Session.binned_at.is_not(None)))]
    for table in (Recording, Video):
        alone = table.binned_at.is_not(None) & Session.binned_at.is_(None)
        files = select(table).join(Session).where(alone).options(contains_eager(table.session))
        items += db.scalars(files)
    return pager.page_of_list(sorted(map(_describe, items), key=lambda i: i.binned_at)[::-1])


@router.post("/{item_id}/restore", status_code=204)
def restore_item(db: RequestDb, caller: Staff, item_id: UUID) -> None:
    service.restore(db, service.find_binned(db, item_id), by=caller)


@router.delete("/{item_id}", status_code=204)
def destroy_item(db: RequestDb, caller: Admin, item_id: UUID) -> None:
    """Remove it for good, without waiting out its 30 days."""
    item = service.find_binned(db, item_id)
    audit.record(db, caller, "destroyed", item)
    service.destroy(db, item)
