from uuid import UUID

from fastapi import APIRouter
from pydantic import ByteSize
from sqlalchemy import select

from app.core.audit import service as audit
from app.core.files import store
from app.core.jobs import service as jobs
from app.core.queries import add, find
from app.core.uploads import holding
from app.core.web.paging import Page, Pager
from app.core.web.transaction import RequestDb
from app.people.callers import Staff, staff_only
from app.training.checkpoints.models import Checkpoint
from app.training.checkpoints.schemas import CheckpointInput, CheckpointOutput

router = APIRouter(prefix="/checkpoints", tags=["detectors"], dependencies=staff_only)
_LIMIT = ByteSize(10**9)


@router.get("")
def list_checkpoints(pager: Pager) -> Page[CheckpointOutput]:
    return pager.page(select(Checkpoint).order_by(Checkpoint.created_at.desc()), CheckpointOutput)


@router.post("", status_code=201)
def import_checkpoint(db: RequestDb, caller: Staff, form: CheckpointInput) -> CheckpointOutput:
    """Its job makes a detector of it without running any of its code, and activates nothing."""
    holding.hold(db, form.upload_id, by=caller, limit=_LIMIT)
    checkpoint = add(db, Checkpoint(name=form.name, upload_id=form.upload_id))
    jobs.enqueue(db, "import_checkpoint", checkpoint.id)
    audit.record(db, caller, "imported", checkpoint)
    return CheckpointOutput.model_validate(checkpoint)


@router.delete("/{checkpoint_id}", status_code=204)
def dismiss_checkpoint(db: RequestDb, checkpoint_id: UUID) -> None:
    """Removes the uploaded file. A detector that was made of it stays."""
    checkpoint = find(db, select(Checkpoint), checkpoint_id)
    db.delete(checkpoint)
    jobs.forget(db, checkpoint.id)
    store.discard(db, checkpoint.upload_id)
