from fastapi import APIRouter

from app.admin.status import service
from app.admin.status.schemas import Status
from app.core.web.transaction import RequestDb
from app.people.callers import Admin

router = APIRouter(tags=["server"])


@router.get("/status")
def read_status(db: RequestDb, _caller: Admin) -> Status:
    """Workers, queues, disk, database, broker and the last backup, with what needs attention."""
    return service.read(db)
