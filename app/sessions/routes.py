from datetime import date
from functools import partial
from uuid import UUID

from fastapi import APIRouter
from sqlalchemy import select

from app.admin.bin import service as the_bin
from app.assessment.reports import listing
from app.core.queries import check_revision, find
from app.core.schemas import Line
from app.core.web.paging import Page, Pager
from app.core.web.transaction import RequestDb
from app.people.callers import Caller, Staff
from app.people.idempotency import Once
from app.people.models import Subject
from app.sessions import service
from app.sessions.access import visible_sessions
from app.sessions.dependencies import VisibleSession
from app.sessions.models import Session, SessionKind
from app.sessions.schemas import SessionEdit, SessionInput, SessionOutput, SessionRow

router = APIRouter(prefix="/sessions", tags=["sessions"])


@router.get("")
def list_sessions(
    db: RequestDb,
    caller: Caller,
    pager: Pager,
    subject_id: UUID | None = None,
    task_id: UUID | None = None,
    cohort: Line = "",
    kind: SessionKind | None = None,
    since: date | None = None,
    until: date | None = None,
) -> Page[SessionRow]:
    """The latest first."""
    query = visible_sessions(caller).options(*listing.FOR_STATUS)
    if subject_id:
        query = query.where(Session.subject_id == subject_id)
    if task_id:
        query = query.where(Session.task_id == task_id)
    if cohort:
        query = query.where(Session.subject_id.in_(select(Subject.id).filter_by(cohort=cohort)))
    if kind:
        query = query.where(Session.kind == kind)
    if since:
        query = query.where(Session.performed_on >= since)
    if until:
        query = query.where(Session.performed_on <= until)
    latest_first = query.order_by(Session.performed_on.desc(), Session.created_at.desc())
    return pager.page_with(latest_first, partial(listing.rows, db))


@router.post("", status_code=201)
def create_session(db: RequestDb, caller: Caller, once: Once, form: SessionInput) -> SessionOutput:
    """A trainee may add their own practice."""
    session = once.create(Session, form, lambda: service.create(db, form, by=caller))
    # A repeated request finds the session as it is now, which may be someone else's.
    return SessionOutput.model_validate(find(db, visible_sessions(caller), session.id))


@router.get("/{session_id}")
def read_session(session: VisibleSession) -> SessionOutput:
    return SessionOutput.model_validate(session)


@router.put("/{session_id}")
def change_session(
    db: RequestDb, caller: Staff, session: VisibleSession, form: SessionEdit
) -> SessionOutput:
    """Giving another subject or task moves a misfiled session, and measures it again."""
    check_revision(db, session, form.revision)
    service.change(db, session, form, by=caller)
    return SessionOutput.model_validate(session)


@router.delete("/{session_id}", status_code=204)
def delete_session(db: RequestDb, caller: Staff, session: VisibleSession) -> None:
    """The session and its files wait in the bin for 30 days."""
    the_bin.put(db, session, by=caller)
