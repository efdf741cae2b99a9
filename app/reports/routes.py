from fastapi import APIRouter

from app.accounts.callers import Caller
from app.reports import service
from app.reports.schemas import SkillReport
from app.sessions.dependencies import VisibleSession
from app.web.transaction import RequestDb

router = APIRouter(tags=["reports"])


@router.get("/sessions/{session_id}/report")
def read_report(db: RequestDb, caller: Caller, session: VisibleSession) -> SkillReport:
    """Everything that is ready. `session.status` says whether more is coming."""
    return service.build(db, session, caller=caller)
