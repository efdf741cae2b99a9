"""Track the hands in a video with one detector, and measure their motion."""

from pathlib import Path
from uuid import UUID

from sqlalchemy import select

from app.assessment.skill import scores
from app.core.database import transaction
from app.core.files import store
from app.core.jobs.leases import Lease
from app.core.queries import add, retire
from app.core.settings import settings
from app.sessions.tasks.models import Task
from app.video import footage
from app.video.cameras.service import after_tracking
from app.video.detectors.models import Detector
from app.video.models import Tracking, Video
from surehand.motion import values_of
from surehand.progress import Progress
from surehand.tracking import (
    METRIC_VERSION,
    TrackedVideo,
    load_tracked,
    measure_tracked,
    save_measured,
    showing_of,
)
from workers.camera_scale import mm_per_pixel


def run(lease: Lease, progress: Progress) -> None:
    detector_id = UUID(lease.variant)
    same = (Tracking.video_id == lease.target_id, Tracking.detector_id == detector_id)
    with transaction() as db:
        video = db.get_one(Video, lease.target_id)
        left_handed = video.session.subject.left_handed
        weights = db.get_one(Detector, detector_id).path
        earlier = db.scalar(
            select(Tracking).where(*same, Tracking.metric_version == METRIC_VERSION).limit(1)
        )
    # A correction changes what is made of the boxes, and not the boxes.
    followed = load_tracked(earlier.tracks.path) if earlier else _follow(video, weights, progress)
    measured = measure_tracked(
        followed,
        name=video.name,
        left_handed=left_handed != video.hands_swapped,
        corrections=video.corrections,
        mm_per_pixel=mm_per_pixel(video),
    )
    result = measured.analysis
    with store.draft() as path:
        save_measured(path, measured.tracks, measured.timeline, followed)
        tracking = Tracking(
            video_id=video.id,
            detector_id=detector_id,
            left_handed=left_handed,
            hands_swapped=video.hands_swapped,
            corrections=video.corrections,
            metric_version=result.metric_version,
            result=result,
            unit=result.unit,
            showing=showing_of(result, video.corrections),
            values=values_of(result.metrics) if result.complete else {},
            width_values=values_of(measured.in_hand_widths) if result.complete else {},
            tracks=store.keep(path, owner_id=video.id),
        )
    with lease.finishing() as db:
        retire(db, Tracking, *same)
        add(db, tracking)
        after_tracking(db, video.id)
        task = db.get_one(Task, video.session.task_id)
        scores.score_missing(db, task, session_id=video.session_id)


def _follow(video: Video, weights: Path, progress: Progress) -> TrackedVideo:
    # Measuring again needs no detector, whose imports take longer than the measuring.
    from surehand.detector import load_predictor
    from surehand.tracking import track_hands

    source = footage.original(video)
    cache_dir = settings().cache_dir or settings().folder("cache")
    predictor = load_predictor(weights, cache_dir=cache_dir)
    return track_hands(source, predictor, progress)
