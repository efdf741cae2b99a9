"""Camera set-ups, and changing their detector without mixing two detectors' metrics."""

from uuid import UUID

from sqlalchemy import Select, select, update

from app.core.audit import service as audit
from app.core.database import Db, lock
from app.core.errors import ConflictError
from app.core.jobs import service as jobs
from app.core.queries import add
from app.people.models import Account
from app.video import needs
from app.video.copies import service as copies
from app.video.detectors.models import STARTER_ID, Detector
from app.video.models import Camera, Tracking, Video


def create(db: Db, *, name: str) -> Camera:
    if db.scalar(select(Camera).where(Camera.name == name)):
        raise ConflictError(f"There is already a camera set-up called {name}.")
    return add(db, Camera(name=name, detector_id=STARTER_ID))


def activate(db: Db, camera: Camera, detector: Detector, *, by: Account) -> None:
    """Track the camera's videos with the detector, and switch to it when all are done."""
    if not detector.finds_hands:
        raise ConflictError(f"{detector.name} does not find hands, so no camera can track with it.")
    lock(db, camera)
    camera.next_detector = None if detector is camera.detector else detector
    its = _hold_videos(db, camera, next_tracking_need="met")
    jobs.forget(db, its, "track_video", sparing=[camera.detector_id, detector.id])
    has_it = Video.trackings.any(Tracking.detector_id == detector.id)
    for video in db.scalars(select(Video).where(Video.camera == camera, ~has_it)).all():
        needs.set_tracking_need(video, detector.id, "now")
        needs.queue_missing(db, video)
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
    awaited = select(Video.id).where(Video.camera == camera, Video.next_tracking_need == "now")
    if db.scalar(awaited.limit(1)):
        return
    camera.previous_detector, camera.detector = camera.detector, camera.next_detector
    camera.next_detector = None
    its = _hold_videos(db, camera, tracking_need=Video.next_tracking_need, next_tracking_need="met")
    jobs.forget(db, its, "track_video", sparing=[camera.detector_id])
    showing_tracks = (
        Video.annotated_id.is_not(None)
        | Video.annotation_need.in_(["now", "later"])
        | (Video.copy_need == "now")
        | (Video.blurred_share > 0)
    )
    afresh = select(Video).execution_options(populate_existing=True)
    for video in db.scalars(afresh.where(Video.camera == camera, showing_tracks)).all():
        copies.follow_tracks(db, video)


def _hold_videos(db: Db, camera: Camera, **needs_of_all: object) -> Select[UUID]:
    """Setting these locks the camera's videos, after which their jobs may be changed."""
    db.execute(update(Video).where(Video.camera_id == camera.id).values(needs_of_all))
    return select(Video.id).where(Video.camera_id == camera.id)
