"""Track the hands in a video with one detector, and measure their motion."""

from uuid import UUID

from app.database import transaction
from app.detectors.models import Detector
from app.files import store
from app.jobs.leases import Lease
from app.queries import add, retire
from app.settings import settings
from app.skill import scores
from app.tasks.models import Task
from app.videos.models import Tracking, Video
from surehand.motion.metric import values_of
from surehand.progress import Progress
from surehand.video.analysis import analyse_video


def run(lease: Lease, progress: Progress) -> None:
    with transaction() as db:
        video = db.get_one(Video, lease.target_id)
        left_handed = video.session.subject.left_handed
        weights = db.get_one(Detector, UUID(lease.variant)).path
    result, tracks = analyse_video(
        video.original.path,
        name=video.name,
        weights=weights,
        left_handed=left_handed != video.hands_swapped,
        cache_dir=settings().folder("cache"),
        progress=progress,
    )
    with store.draft() as path:
        tracks.save(path)
        tracking = Tracking(
            video_id=video.id,
            detector_id=UUID(lease.variant),
            left_handed=left_handed,
            hands_swapped=video.hands_swapped,
            metric_version=result.metric_version,
            result=result,
            values=values_of(result.metrics) if result.complete else {},
            width_values=values_of(result.metrics) if result.complete else {},
            corrections=video.corrections,
            tracks=store.keep(path, owner_id=video.id),
        )
    with lease.finishing() as db:
        same = (Tracking.video_id == video.id, Tracking.detector_id == tracking.detector_id)
        retire(db, Tracking, *same)
        add(db, tracking)
        scores.score_missing(
            db, db.get_one(Task, video.session.task_id), session_id=video.session_id
        )
