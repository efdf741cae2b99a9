from fastapi import APIRouter

from app.core.queries import check_revision, find
from app.core.web.transaction import RequestDb
from app.people.callers import Caller, Staff
from app.people.idempotency import Once
from app.sessions import service
from app.sessions.access import visible_sessions
from app.sessions.dependencies import VisibleSession
from app.sessions.models import Session
from app.sessions.schemas import SessionEdit, SessionInput, SessionOutput

router = APIRouter(prefix="/sessions", tags=["sessions"])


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
