"""Track the hands in a video with one detector, and measure their motion."""

from contextlib import suppress
from uuid import UUID

from sqlalchemy import select

from app.assessment.skill import scores
from app.core.database import transaction
from app.core.files import store
from app.core.jobs.leases import Lease
from app.core.settings import settings
from app.video import originals, trackings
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
    track_video,
)


class _CorrectedMeanwhileError(Exception):
    pass


def run(lease: Lease, progress: Progress) -> None:
    # A correction changes what is made of the boxes, and not the boxes.
    tracked = _track(lease.target_id, UUID(lease.variant), progress)
    while True:
        with suppress(_CorrectedMeanwhileError):
            return _measure(lease, tracked)


def _track(video_id: UUID, detector_id: UUID, progress: Progress) -> TrackedVideo:
    same = {"video_id": video_id, "detector_id": detector_id, "metric_version": METRIC_VERSION}
    with transaction() as db:
        video, weights = db.get_one(Video, video_id), db.get_one(Detector, detector_id).path
        earlier = db.scalar(select(Tracking).filter_by(**same).limit(1))
    if earlier:
        return load_tracked(earlier.tracks.path)
    cache_dir = settings().cache_dir or settings().folder("cache")
    return track_video(originals.original(video), weights, cache_dir=cache_dir, progress=progress)


def _measure(lease: Lease, tracked: TrackedVideo) -> None:
    with transaction() as db:
        video = db.get_one(Video, lease.target_id)
        left_handed = video.session.subject.left_handed
        length, reference_frame = video.camera.known_length, video.camera.reference_frame
    measured = measure_tracked(
        tracked,
        name=video.name,
        left_handed=left_handed != video.hands_swapped,
        corrections=video.corrections,
        mm_per_pixel=originals.mm_per_pixel(video, length, reference_frame),
    )
    result = measured.analysis
    tracking = Tracking(
        video_id=video.id,
        detector_id=UUID(lease.variant),
        left_handed=left_handed,
        hands_swapped=video.hands_swapped,
        corrections=video.corrections,
        metric_version=result.metric_version,
        result=result,
        unit=result.unit,
        showing=showing_of(result, video.corrections),
        values=values_of(result.metrics) if result.complete else {},
        width_values=values_of(measured.in_hand_widths) if result.complete else {},
    )
    with store.draft() as path:
        save_measured(path, measured.tracks, measured.timeline, tracked)
        store.seal(path)
        with lease.finishing(holding=(Video, video.id)) as db:
            latest = db.get_one(Video, video.id)
            if latest.measuring_revision != video.measuring_revision:
                raise _CorrectedMeanwhileError
            tracking.tracks = store.keep(path, owner_id=video.id)
            trackings.save(db, latest, tracking)
            scores.score_missing(db, latest.session.task, session_id=latest.session_id)
