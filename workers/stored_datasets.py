"""Unpacking a lab's dataset for the length of a job."""

from contextlib import AbstractContextManager
from uuid import UUID

from app.database import transaction
from app.datasets import service
from app.jobs.leases import Lease
from app.jobs.scratch import scratch_for
from surehand.detector import ImageDataset, open_dataset


def opened(dataset_id: UUID, lease: Lease) -> AbstractContextManager[ImageDataset]:
    with transaction() as db:
        row = service.ready(db, dataset_id)
        assert row.bundle
        return open_dataset(
            row.bundle.path, name=row.name, read_as="coco", scratch=scratch_for(lease)
        )
