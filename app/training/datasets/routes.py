from pathlib import Path
from typing import Annotated
from uuid import UUID, uuid4

from fastapi import APIRouter, Depends, Query, Response
from fastapi.responses import FileResponse
from sqlalchemy import select
from starlette.background import BackgroundTask

from app.core.audit import service as audit
from app.core.errors import NotFoundError
from app.core.queries import find
from app.core.settings import settings
from app.core.web import downloads
from app.core.web.paging import Page, Pager
from app.core.web.transaction import RequestDb
from app.people.callers import Staff, staff_only
from app.training.datasets import service
from app.training.datasets.models import Dataset
from app.training.datasets.schemas import DatasetInput, DatasetOutput
from surehand.detector import ExportFormat, GloveStyle, export_bundle

router = APIRouter(prefix="/datasets", tags=["datasets"], dependencies=staff_only)
_JPEG = downloads.route_options("jpeg")


@router.get("")
def list_datasets(pager: Pager) -> Page[DatasetOutput]:
    return pager.page(select(Dataset).order_by(Dataset.created_at.desc()), DatasetOutput)


@router.post("", status_code=201)
def create_dataset(db: RequestDb, caller: Staff, form: DatasetInput) -> DatasetOutput:
    """Its job checks the labels and splits the scenes, or fails with the cause."""
    return DatasetOutput.model_validate(service.create(db, form, by=caller))


@router.get("/{dataset_id}")
def read_dataset(db: RequestDb, dataset_id: UUID) -> DatasetOutput:
    return DatasetOutput.model_validate(find(db, select(Dataset), dataset_id))


@router.delete("/{dataset_id}", status_code=204)
def delete_dataset(db: RequestDb, caller: Staff, dataset_id: UUID) -> None:
    """For good. Its gloved copies, and detectors that learnt from it, stay."""
    service.delete(db, find(db, select(Dataset), dataset_id), by=caller)


@router.get("/{dataset_id}/export/{export_format}", response_class=FileResponse)
def export_dataset(
    db: RequestDb, caller: Staff, dataset_id: UUID, export_format: ExportFormat
) -> FileResponse:
    """A zip. YOLO has boxes; COCO has outlines and landmarks too."""
    dataset = service.ready(db, dataset_id)
    assert dataset.bundle
    source, name = dataset.bundle.path, f"{dataset.name}-{export_format}.zip"
    audit.record(db, caller, "exported", dataset)
    db.commit()  # Copying a large dataset must not hold a connection.
    path = settings().folder("drafts") / uuid4().hex
    export_bundle(source, path, export_format)
    return FileResponse(path, filename=name, background=BackgroundTask(path.unlink))


def _samples(db: RequestDb, dataset_id: UUID, index: int) -> Path:
    dataset = service.ready(db, dataset_id)
    if dataset.samples is None or not 0 <= index < dataset.sample_count:
        raise NotFoundError("There is no such sample.")
    return dataset.samples.path


SamplesFile = Annotated[Path, Depends(_samples)]


@router.get("/{dataset_id}/samples/{index}", **_JPEG)
def read_dataset_sample(samples: SamplesFile, index: int) -> Response:
    """One of a few pictures, counted from 0, with its labels drawn on."""
    from surehand.detector import labelled_sample  # OpenCV would slow every start of the server.

    return Response(labelled_sample(samples, index), media_type="image/jpeg")


@router.get("/{dataset_id}/samples/{index}/gloved", **_JPEG)
def preview_gloves(
    samples: SamplesFile, index: int, style: Annotated[GloveStyle, Query()]
) -> Response:
    from surehand.detector import gloved_sample

    return Response(gloved_sample(samples, index, style), media_type="image/jpeg")
