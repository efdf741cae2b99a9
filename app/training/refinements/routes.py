from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Depends
from fastapi.responses import FileResponse
from sqlalchemy import select

from app.core.queries import find
from app.core.web.paging import Page, Pager
from app.core.web.transaction import RequestDb
from app.people.callers import Staff, staff_only
from app.training.refinements import service
from app.training.refinements.models import Cycle, CycleStill, Refinement
from app.training.refinements.schemas import (
    MoreCycles,
    RefinementInput,
    RefinementOutput,
    StillOutput,
)
from app.video.frames import usable

router = APIRouter(tags=["refinements"], dependencies=staff_only)


def _refinement(db: RequestDb, refinement_id: UUID) -> Refinement:
    return find(db, select(Refinement), refinement_id)


OneRefinement = Annotated[Refinement, Depends(_refinement)]


@router.get("/refinements")
def list_refinements(pager: Pager) -> Page[RefinementOutput]:
    return pager.page(select(Refinement).order_by(Refinement.created_at.desc()), RefinementOutput)


@router.post("/refinements", status_code=201)
def start_refinement(db: RequestDb, caller: Staff, form: RefinementInput) -> RefinementOutput:
    """It also uses the frames of that camera which have been corrected in review."""
    return RefinementOutput.model_validate(service.start(db, form, by=caller))


@router.get("/refinements/{refinement_id}")
def read_refinement(refinement: OneRefinement) -> RefinementOutput:
    return RefinementOutput.model_validate(refinement)


@router.post("/refinements/{refinement_id}/pause")
def pause_refinement(db: RequestDb, refinement: OneRefinement) -> RefinementOutput:
    """It pauses when the present cycle is done."""
    service.pause(db, refinement)
    return RefinementOutput.model_validate(refinement)


@router.post("/refinements/{refinement_id}/resume")
def resume_refinement(db: RequestDb, refinement: OneRefinement) -> RefinementOutput:
    """Go on after a pause, a cancellation or a failure."""
    service.resume(db, refinement)
    return RefinementOutput.model_validate(refinement)


@router.post("/refinements/{refinement_id}/cancel")
def cancel_refinement(db: RequestDb, caller: Staff, refinement: OneRefinement) -> RefinementOutput:
    """It stops at once. The cycles that are done stay."""
    service.cancel(db, refinement, by=caller)
    return RefinementOutput.model_validate(refinement)


@router.post("/refinements/{refinement_id}/cycles")
def continue_refinement(
    db: RequestDb, caller: Staff, refinement: OneRefinement, form: MoreCycles
) -> RefinementOutput:
    """Give a finished refinement more cycles."""
    service.extend(db, refinement, form.cycles, by=caller)
    return RefinementOutput.model_validate(refinement)


@router.get("/cycles/{cycle_id}/stills")
def list_stills(db: RequestDb, pager: Pager, cycle_id: UUID) -> Page[StillOutput]:
    """Examples of what each filter did, and a held-out clip before and after the cycle."""
    stills = usable(CycleStill).where(CycleStill.cycle_id == find(db, select(Cycle), cycle_id).id)
    return pager.page(stills.order_by(CycleStill.time_s), StillOutput)


@router.get("/stills/{still_id}/picture", response_class=FileResponse)
def read_still_picture(db: RequestDb, still_id: UUID) -> FileResponse:
    still = find(db, usable(CycleStill), still_id)
    return FileResponse(still.path, media_type="image/jpeg")
