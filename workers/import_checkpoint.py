"""Make a detector of an uploaded checkpoint. What is stored is never the pickle."""

from uuid import uuid4

from app.core.database import transaction
from app.core.files import store
from app.core.jobs.leases import Lease
from app.core.queries import add
from app.core.uploads.holding import held
from app.training.checkpoints.models import Checkpoint
from app.video.detectors.models import Detector
from surehand.detector import load_detector, save_detector
from surehand.progress import Progress


def run(lease: Lease, progress: Progress) -> None:
    with transaction() as db:
        source = held(db, db.get_one(Checkpoint, lease.target_id).upload_id)
    progress(0.3)
    with store.draft() as path:
        save_detector(load_detector(source), path)
        weights = store.keep(path, owner_id=uuid4())
    with lease.finishing() as db:
        row = db.get_one(Checkpoint, lease.target_id)
        row.detector = add(db, Detector(id=weights.owner_id, name=row.name, weights=weights))
        store.discard(db, row.upload_id)
