from fastapi import APIRouter

from app.assessment.reports import service
from app.assessment.reports.schemas import SkillReport
from app.core.web.transaction import RequestDb
from app.people.callers import Caller
from app.sessions.dependencies import VisibleSession

router = APIRouter(tags=["reports"])


@router.get("/sessions/{session_id}/report")
def read_report(db: RequestDb, caller: Caller, session: VisibleSession) -> SkillReport:
    """Everything that is ready. `session.status` says whether more is coming."""
    return service.build(db, session, caller=caller)
