from uuid import UUID

from fastapi import APIRouter
from sqlalchemy import select

from app.core.queries import find
from app.core.web.paging import Page, Pager
from app.core.web.transaction import RequestDb
from app.people.callers import Staff, staff_only
from app.training.pretraining import service
from app.training.pretraining.models import Pretraining
from app.training.pretraining.schemas import PretrainingInput, PretrainingOutput

router = APIRouter(prefix="/pretrainings", tags=["pre-training"], dependencies=staff_only)


@router.get("")
def list_pretrainings(pager: Pager) -> Page[PretrainingOutput]:
    newest_first = select(Pretraining).order_by(Pretraining.created_at.desc())
    return pager.page(newest_first, PretrainingOutput)


@router.post("", status_code=201)
def start_pretraining(db: RequestDb, caller: Staff, form: PretrainingInput) -> PretrainingOutput:
    """It makes a new detector, and activates nothing."""
    return PretrainingOutput.model_validate(service.start(db, form, by=caller))


@router.get("/{pretraining_id}")
def read_pretraining(db: RequestDb, pretraining_id: UUID) -> PretrainingOutput:
    return PretrainingOutput.model_validate(find(db, select(Pretraining), pretraining_id))
