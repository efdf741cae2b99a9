from fastapi import APIRouter

from app.core.web.transaction import RequestDb
from app.people.callers import Staff
from app.sessions.dependencies import VisibleSession
from app.video.alignment import service
from app.video.alignment.schemas import OffsetInput, SessionAlignment

router = APIRouter(tags=["alignment"])


@router.get("/sessions/{session_id}/alignment")
def read_alignment(db: RequestDb, session: VisibleSession) -> SessionAlignment:
    """When each file starts, counted from the first video: as set, or found from the movement."""
    return service.of_session(db, session)


@router.put("/sessions/{session_id}/alignment", status_code=204)
def set_offset(db: RequestDb, caller: Staff, session: VisibleSession, form: OffsetInput) -> None:
    """Say when one video or recording starts. No search replaces this."""
    service.set_offset(db, session, form, by=caller)
