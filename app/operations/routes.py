from fastapi import APIRouter

from app.accounts.callers import Admin
from app.operations import status
from app.operations.schemas import Status
from app.web.transaction import RequestDb

router = APIRouter(tags=["server"])


@router.get("/status")
def read_status(db: RequestDb, _caller: Admin) -> Status:
    """Workers, queues, disk, database, broker and the last backup, with what needs attention."""
    return status.read(db)
