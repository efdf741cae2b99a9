"""Train a new detector on a mix of datasets."""

from contextlib import ExitStack
from uuid import uuid4

from app.core.database import transaction
from app.core.files import store
from app.core.jobs.leases import Lease
from app.training.pretraining import service
from app.training.pretraining.models import Pretraining
from app.video.detectors import teacher
from surehand.detector import TrainingSource, pretrain_detector, save_detector
from surehand.progress import Progress, part_of, reporting
from workers.stored_datasets import opened


def run(lease: Lease, progress: Progress) -> None:
    with transaction() as db:
        row = db.get_one(Pretraining, lease.target_id)
        start = row.base_detector.path if row.base_detector else None
        backbone = teacher.backbone(db)
    with ExitStack() as stack:
        sources = [
            TrainingSource(stack.enter_context(opened(each.id, lease)), each.weight)
            for each in reporting(row.datasets, part_of(progress, 0, 0.02))
        ]
        detector, report = pretrain_detector(
            sources, row.plan, start=start, backbone=backbone, progress=part_of(progress, 0.02, 1)
        )
    with store.draft() as path:
        save_detector(detector, path)
        weights = store.keep(path, owner_id=uuid4())
    with lease.finishing() as db:
        service.finish(db, db.get_one(Pretraining, row.id), report, weights)
