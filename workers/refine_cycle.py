"""Run one cycle of a refinement. Saving it queues the next."""

from collections.abc import Sequence
from uuid import uuid4

from app.core.columns import now
from app.core.database import transaction
from app.core.files import store
from app.core.jobs.leases import Lease
from app.core.settings import settings
from app.training.refinements import service as refinements
from app.training.refinements.models import Cycle, Refinement
from app.training.review import service as review
from app.training.review.models import ReviewFrame
from app.video import originals
from app.video.detectors import teacher
from app.video.models import Video
from surehand.detector import Correction, RefinementSetup, RefinementStage, run_cycle
from surehand.progress import Progress
from surehand.video import Masks


def run(lease: Lease, progress: Progress) -> None:
    with transaction() as db:
        cycle = db.get_one(Cycle, lease.target_id)
        refinement = cycle.refinement
        videos, frames = refinements.material(db, refinement)
        camera = refinement.camera
        reference_frame = camera.reference_frame
        backbone = teacher.backbone(db)
        upcoming = refinement.upcoming
        assert upcoming, "a cycle is queued only while the plan has one"
        weights = refinement.detector_after(upcoming.starts_from).path
    setup = RefinementSetup(
        [video.original.path for video in videos],
        [video.name for video in videos],
        refinement.work_dir,
        refinement.recipe,
        refinement.filters,
        [_correction(frame, videos, camera.masks) for frame in frames],
        backbone,
        masker=originals.masker(camera.masks, reference_frame),
        limits=settings().video_limits,
    )

    def record_stage(stage: RefinementStage) -> None:
        with lease.writing() as db:
            row = db.get_one(Cycle, cycle.id)
            row.stage = stage
            if stage == "labelling":
                row.started_at = now()

    with store.draft() as path:
        result = run_cycle(
            setup,
            number=cycle.number,
            weights=weights,
            out=path,
            on_stage=record_stage,
            progress=progress,
        )
        tuned = store.keep(path, owner_id=uuid4())
    # Pictures are stored only while the lease is held, or one could outlive an erasure.
    with lease.finishing(holding=(Refinement, refinement.id)) as db:
        cycle = db.get_one(Cycle, cycle.id)
        videos, _ = refinements.material(db, refinement)
        refinements.finish_cycle(db, cycle, result.outcome, tuned)
        refinements.keep_stills(db, cycle, videos, result.stills)
        review.offer(db, videos, result.for_review)


def _correction(frame: ReviewFrame, videos: Sequence[Video], masks: Masks) -> Correction:
    places = [place for place, video in enumerate(videos) if video.id == frame.video_id]
    moment = (places[0], frame.time_s) if places else None
    return Correction.from_still(
        frame.path.read_bytes(), frame.boxes, frame.use, masks=masks, moment=moment
    )
