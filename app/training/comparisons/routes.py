from uuid import UUID

from fastapi import APIRouter
from sqlalchemy import select

from app.core.jobs import service as jobs
from app.core.queries import add, find
from app.core.schemas import Named
from app.core.web.paging import Page, Pager
from app.core.web.transaction import RequestDb
from app.people.callers import staff_only
from app.training.comparisons.models import Comparison
from app.training.comparisons.schemas import ComparedDataset, ComparisonInput, ComparisonOutput
from app.training.datasets import service as datasets
from app.video.detectors.models import Detector

router = APIRouter(prefix="/comparisons", tags=["pre-training"], dependencies=staff_only)


@router.get("")
def list_comparisons(pager: Pager) -> Page[ComparisonOutput]:
    return pager.page(select(Comparison).order_by(Comparison.created_at.desc()), ComparisonOutput)


@router.post("", status_code=201)
def start_comparison(db: RequestDb, form: ComparisonInput) -> ComparisonOutput:
    comparison = Comparison(
        detectors=[Named.model_validate(find(db, select(Detector), i)) for i in form.detector_ids],
        datasets=[
            ComparedDataset(name=datasets.ready(db, part.id).name, **part.model_dump())
            for part in form.datasets
        ],
    )
    jobs.enqueue(db, "compare_detectors", add(db, comparison).id)
    return ComparisonOutput.model_validate(comparison)


@router.delete("/{comparison_id}", status_code=204)
def delete_comparison(db: RequestDb, comparison_id: UUID) -> None:
    db.delete(find(db, select(Comparison), comparison_id))
    jobs.forget(db, comparison_id)
