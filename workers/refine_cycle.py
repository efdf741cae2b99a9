"""Run one cycle of a refinement. Saving it queues the next."""

from uuid import uuid4

from app.database import transaction
from app.detectors import refinements
from app.detectors.models import Cycle
from app.files import store
from app.jobs.leases import Lease
from app.settings import settings
from surehand.detector.refinement import run_cycle
from surehand.detector.results import Stage, starting_weights_for
from surehand.progress import Progress


def run(lease: Lease, progress: Progress) -> None:
    with transaction() as db:
        cycle = db.get_one(Cycle, lease.target_id)
        refinement = cycle.refinement
        videos = refinements.consented_videos(db, refinement.video_ids)
        weights = refinement.detector_after(starting_weights_for(refinement.outcomes)).path

    def record_stage(stage: Stage) -> None:
        with lease.writing() as db:
            db.get_one(Cycle, cycle.id).stage = stage

    with store.draft() as path:
        outcome = run_cycle(
            [video.original.path for video in videos],
            names=[video.name for video in videos],
            number=cycle.number,
            weights=weights,
            out=path,
            work_dir=refinement.work_dir,
            recipe=refinement.recipe,
            backbone=settings().teacher_backbone,
            cache_dir=settings().folder("cache"),
            on_stage=record_stage,
            progress=progress,
        )
        tuned = store.keep(path, owner_id=uuid4())
    with lease.finishing() as db:
        refinements.finish_cycle(db, db.get_one(Cycle, cycle.id), outcome, tuned)
