from uuid import UUID

from fastapi import APIRouter
from sqlalchemy import select

from app.accounts.callers import Staff, staff_only
from app.detectors import refinements
from app.detectors.models import Refinement
from app.detectors.schemas import RefinementInput, RefinementOutput
from app.queries import find
from app.web.paging import Page, Pager
from app.web.transaction import RequestDb

router = APIRouter(prefix="/refinements", tags=["refinements"], dependencies=staff_only)


@router.get("")
def list_refinements(pager: Pager) -> Page[RefinementOutput]:
    return pager.page(select(Refinement).order_by(Refinement.created_at.desc()), RefinementOutput)


@router.post("", status_code=201)
def start_refinement(db: RequestDb, caller: Staff, form: RefinementInput) -> RefinementOutput:
    """To stop or resume it, cancel or retry the job of its last cycle."""
    return RefinementOutput.model_validate(refinements.start(db, form, by=caller))


@router.get("/{refinement_id}")
def read_refinement(db: RequestDb, refinement_id: UUID) -> RefinementOutput:
    return RefinementOutput.model_validate(find(db, select(Refinement), refinement_id))
