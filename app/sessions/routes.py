from functools import partial
from uuid import UUID

from fastapi import APIRouter
from sqlalchemy.orm import selectinload

from app.accounts.callers import Caller, Staff, staff_only
from app.sessions import listing, service
from app.sessions.access import visible_sessions
from app.sessions.dependencies import VisibleSession
from app.sessions.models import Session
from app.sessions.schemas import SessionInput, SessionOutput, SessionRow
from app.web.paging import Page, Pager
from app.web.transaction import RequestDb

router = APIRouter(prefix="/sessions", tags=["sessions"])


@router.get("")
def list_sessions(
    db: RequestDb,
    caller: Caller,
    pager: Pager,
    subject_id: UUID | None = None,
    task_id: UUID | None = None,
) -> Page[SessionRow]:
    """The latest first."""
    query = visible_sessions(caller).options(selectinload(Session.jobs))
    if subject_id:
        query = query.where(Session.subject_id == subject_id)
    if task_id:
        query = query.where(Session.task_id == task_id)
    latest_first = query.order_by(Session.performed_on.desc(), Session.created_at.desc())
    return pager.page_with(latest_first, partial(listing.rows, db))


@router.post("", status_code=201, dependencies=staff_only)
def create_session(db: RequestDb, form: SessionInput) -> SessionOutput:
    return SessionOutput.model_validate(service.create(db, form))


@router.get("/{session_id}")
def read_session(session: VisibleSession) -> SessionOutput:
    return SessionOutput.model_validate(session)


@router.put("/{session_id}")
def change_session(
    db: RequestDb, caller: Staff, session: VisibleSession, form: SessionInput
) -> SessionOutput:
    service.change(db, session, form, by=caller)
    return SessionOutput.model_validate(session)


@router.delete("/{session_id}", status_code=204)
def delete_session(db: RequestDb, caller: Staff, session: VisibleSession) -> None:
    """Deletes the session's files too, for good."""
    service.delete(db, session, by=caller)
