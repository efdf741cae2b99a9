"""Read an uploaded dataset, or make a gloved or a synthetic one, and store it."""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace

from app.core.database import transaction
from app.core.files import store
from app.core.jobs.leases import Lease
from app.core.jobs.scratch import scratch_for
from app.core.uploads.holding import held
from app.training.datasets import service
from app.training.datasets.models import Dataset
from app.training.datasets.origins import GlovesOrigin, SyntheticOrigin, UploadOrigin
from surehand.detector import (
    DatasetFormat,
    LandmarkModel,
    Picture,
    gloved_pictures,
    open_dataset,
    original_pictures,
    save_samples,
    synthetic_pictures,
    with_landmarks,
    write_bundle,
    write_dataset,
)
from surehand.progress import Progress, part_of
from workers.stored_datasets import opened


def run(lease: Lease, progress: Progress) -> None:
    with transaction() as db:
        row = db.get_one(Dataset, lease.target_id)
    folder = scratch_for(lease) / "built"
    with ExitStack() as sources:
        pictures, read_as = _pictures(row, lease, sources, part_of(progress, 0, 0.95))
        dataset = replace(
            write_dataset(pictures, folder, formats=["coco", "yolo"]), read_as=read_as
        )
    with store.draft() as bundle_path, store.draft() as samples_path:
        write_bundle(folder, bundle_path)
        save_samples(dataset, samples_path)
        kept = [store.keep(path, owner_id=row.id) for path in (bundle_path, samples_path)]
    with lease.finishing() as db:
        row = db.get_one(Dataset, row.id)
        row.bundle, row.samples = kept
        row.summary = dataset.summary()
        service.drop_uploads(db, row)


def _pictures(
    row: Dataset, lease: Lease, sources: ExitStack, progress: Progress
) -> tuple[Iterator[Picture], DatasetFormat]:
    match row.origin:
        case GlovesOrigin(dataset_id=source_id, style=style):
            bare = sources.enter_context(opened(source_id, lease))
            return gloved_pictures(bare, style, progress=progress), "coco"
        case SyntheticOrigin(count=count, backgrounds_id=source_id):
            photographs = sources.enter_context(opened(source_id, lease)) if source_id else None
            return synthetic_pictures(count, photographs, progress=progress), "coco"
        case UploadOrigin(upload_ids=upload_ids):
            with transaction() as db:
                archive, *model_file = (held(db, each) for each in upload_ids)
            model = LandmarkModel(*model_file, name="The landmark model") if model_file else None
            reading = part_of(progress, 0, 0.3)
            dataset = sources.enter_context(
                open_dataset(archive, name=row.name, scratch=scratch_for(lease), progress=reading)
            )
            if model:
                dataset = with_landmarks(dataset, model, part_of(progress, 0.3, 0.6))
            return original_pictures(
                dataset, part_of(progress, 0.6 if model else 0.3, 1)
            ), dataset.read_as
