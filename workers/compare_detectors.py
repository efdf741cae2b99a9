"""Score each of a comparison's detectors on each of its datasets."""

from app.core.database import transaction
from app.core.jobs.leases import Lease
from app.training.comparisons.models import Comparison, Scores
from app.video.detectors.models import Detector
from surehand.detector import load_detector, score_on_dataset
from surehand.progress import Progress, part_of
from workers.stored_datasets import opened


def run(lease: Lease, progress: Progress) -> None:
    with transaction() as db:
        row = db.get_one(Comparison, lease.target_id)
        paths = [db.get_one(Detector, each.id).path for each in row.detectors]
    detectors = [load_detector(path) for path in paths]
    scores: Scores = [[] for _ in detectors]
    share = 1 / (len(detectors) * len(row.datasets))
    for part in row.datasets:
        with opened(part.id, lease) as dataset:
            for cells, detector in zip(scores, detectors, strict=True):
                done = share * sum(map(len, scores))
                step = part_of(progress, done, done + share)
                cells.append(
                    score_on_dataset(
                        detector, dataset, held_out_only=part.held_out_only, progress=step
                    )
                )
    with lease.finishing() as db:
        db.get_one(Comparison, row.id).scores = scores
