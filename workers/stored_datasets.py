"""Unpacking a lab's dataset for the length of a job."""

from contextlib import AbstractContextManager
from uuid import UUID

from app.core.database import transaction
from app.core.jobs.leases import Lease
from app.core.jobs.scratch import scratch_for
from app.training.datasets import service
from surehand.detector import ImageDataset, open_dataset


def opened(dataset_id: UUID, lease: Lease) -> AbstractContextManager[ImageDataset]:
    with transaction() as db:
        row = service.ready(db, dataset_id)
        assert row.bundle
        return open_dataset(
            row.bundle.path, name=row.name, read_as="coco", scratch=scratch_for(lease)
        )
