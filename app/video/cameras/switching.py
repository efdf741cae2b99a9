"""Camera set-ups, and changing their detector without mixing two detectors' metrics."""

from sqlalchemy import delete, select
from sqlalchemy.orm import selectinload

from app.core.audit import service as audit
from app.core.database import Db, lock
from app.core.errors import ConflictError
from app.core.jobs.models import LIVE, Job
from app.core.queries import add
from app.people.models import Account
from app.video import service as videos
from app.video.copies import service
from app.video.detectors.models import STARTER_ID, Detector
from app.video.models import Camera, Video


def create(db: Db, *, name: str) -> Camera:
    if db.scalar(select(Camera).where(Camera.name == name)):
        raise ConflictError(f"There is already a camera set-up called {name}.")
    return add(db, Camera(name=name, detector_id=STARTER_ID))


def activate(db: Db, camera: Camera, detector: Detector, *, by: Account) -> None:
    """Track the camera's videos with the detector, and switch to it when all are done."""
    if not detector.finds_hands:
        raise ConflictError(f"{detector.name} does not find hands, so no camera can track with it.")
    lock(db, camera)
    camera.next_detector = detector
    footage = select(Video).where(Video.camera == camera).options(selectinload(Video.trackings))
    for video in db.scalars(footage).all():
        if detector.id not in {tracking.detector_id for tracking in video.trackings}:
            videos.track_with(db, video, detector.id)
    audit.record(db, by, "detector_activated", camera)
    _switch_if_ready(db, camera)


def roll_back(db: Db, camera: Camera, *, by: Account) -> None:
    """At once, unless videos were added that the earlier detector has not tracked."""
    lock(db, camera)
    if camera.rollback_detector is None:
        raise ConflictError(f"{camera.name} has had no other detector to roll back to.")
    activate(db, camera, camera.rollback_detector, by=by)


def finish_switches(db: Db) -> None:
    for camera in db.scalars(select(Camera).where(Camera.next_detector_id.is_not(None))).all():
        lock(db, camera)
        _switch_if_ready(db, camera)


def _switch_if_ready(db: Db, camera: Camera) -> None:
    """A video that fails does not hold the others back: it shows its cause, and no metrics."""
    if camera.next_detector is None:
        return
    tracking = (Job.kind == "track_video") & Job.target_id.in_(
        select(Video.id).where(Video.camera == camera)
    )
    with_next = Job.variant == str(camera.next_detector.id)
    if db.scalar(select(Job.id).where(tracking, with_next, Job.state.in_(LIVE)).limit(1)):
        return
    db.execute(delete(Job).where(tracking, ~with_next, Job.state != "done"))
    former, camera.detector, camera.next_detector = camera.detector, camera.next_detector, None
    if former is camera.detector:
        return
    camera.previous_detector = former
    asked_for = Video.id.in_(select(Job.target_id).where(Job.kind == "annotate_video"))
    showing_tracks = asked_for | (Video.blurred_share > 0)
    for video in db.scalars(select(Video).where(Video.camera == camera, showing_tracks)).all():
        service.follow_tracks(db, video)
