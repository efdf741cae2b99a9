from uuid import UUID

from sqlalchemy import select

from app.core.audit import service as audit
from app.core.database import Db
from app.core.errors import ConflictError, NotFoundError
from app.core.files import store
from app.core.jobs import service as jobs
from app.core.queries import add
from app.core.uploads import holding
from app.people.models import Account
from app.training.datasets.models import Dataset
from app.training.datasets.origins import GlovesOrigin, SyntheticOrigin, UploadOrigin
from app.training.datasets.schemas import DatasetInput


def create(db: Db, form: DatasetInput, *, by: Account) -> Dataset:
    match form.origin:
        case UploadOrigin(upload_ids=upload_ids):
            for upload_id in upload_ids:
                holding.hold(db, upload_id, by=by)
        case (
            GlovesOrigin(dataset_id=source_id) | SyntheticOrigin(backgrounds_id=UUID() as source_id)
        ):
            ready(db, source_id)
    dataset = add(db, Dataset(name=form.name, origin=form.origin))
    jobs.enqueue(db, "build_dataset", dataset.id)
    audit.record(db, by, "created", dataset)
    return dataset


def ready(db: Db, dataset_id: UUID) -> Dataset:
    """Asked again when a job starts, since a dataset can be deleted while the job waits."""
    dataset = db.scalar(select(Dataset).where(Dataset.id == dataset_id))
    if dataset is None:
        raise NotFoundError("The dataset does not exist any more. Start again with another.")
    if dataset.summary is None:
        raise ConflictError(f"{dataset.name} is not ready. Wait for it, or choose another.")
    return dataset


def drop_uploads(db: Db, dataset: Dataset) -> None:
    for upload_id in dataset.origin.upload_ids if dataset.origin.kind == "upload" else []:
        store.discard(db, upload_id)


def delete(db: Db, dataset: Dataset, *, by: Account) -> None:
    audit.record(db, by, "deleted", dataset)
    db.delete(dataset)
    db.flush()
    jobs.forget(db, dataset.id)
    drop_uploads(db, dataset)
    store.discard(db, dataset.id)
