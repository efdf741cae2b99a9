"""Run one cycle of a refinement. Saving it queues the next."""

from collections.abc import Sequence
from uuid import uuid4

import cv2
import numpy as np

from app.columns import now
from app.database import transaction
from app.detectors import teacher
from app.files import store
from app.jobs.leases import Lease
from app.refinements import service as refinements
from app.refinements.models import Cycle
from app.review import service as review
from app.review.models import ReviewFrame
from app.videos.models import Video
from surehand.detector.boxes import Detections
from surehand.detector.corrections import Correction
from surehand.detector.refinement import Course, run_cycle
from surehand.detector.results import Stage, starting_weights_for
from surehand.progress import Progress


def run(lease: Lease, progress: Progress) -> None:
    with transaction() as db:
        cycle = db.get_one(Cycle, lease.target_id)
        refinement = cycle.refinement
        videos = refinements.consented_videos(db, refinement.video_ids)
        frames = review.unchanged_since(db, refinement.review_frame_ids, refinement.created_at)
        weights = refinement.detector_after(starting_weights_for(refinement.outcomes)).path
        course = Course(
            [video.original.path for video in videos],
            [video.name for video in videos],
            refinement.work_dir,
            refinement.recipe,
            refinement.filters,
            [_correction(frame, videos) for frame in frames],
            teacher.backbone(db),
        )

    def record_stage(stage: Stage) -> None:
        with lease.writing() as db:
            row = db.get_one(Cycle, cycle.id)
            row.stage = stage
            if stage == "labelling":
                row.started_at = now()

    with store.draft() as path:
        result = run_cycle(
            course,
            number=cycle.number,
            weights=weights,
            out=path,
            on_stage=record_stage,
            progress=progress,
        )
        tuned = store.keep(path, owner_id=uuid4())
    # Pictures are stored only while the lease is held, or one could outlive an erasure.
    with lease.finishing() as db:
        cycle = db.get_one(Cycle, cycle.id)
        videos = refinements.consented_videos(db, refinement.video_ids)
        refinements.finish_cycle(db, cycle, result.outcome, tuned)
        refinements.keep_stills(db, cycle, videos, result.stills)
        review.offer(db, videos, result.for_review)


def _correction(frame: ReviewFrame, videos: Sequence[Video]) -> Correction:
    image = cv2.imdecode(np.fromfile(frame.picture.path, np.uint8), cv2.IMREAD_COLOR_RGB)
    places = [place for place, video in enumerate(videos) if video.id == frame.video_id]
    moment = (places[0], frame.time_s) if places else None
    return Correction(np.asarray(image), Detections.of(frame.boxes), frame.use, moment)
