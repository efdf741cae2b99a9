"""What a video needs. A change sets the video's own columns, and `queue_missing` reads them.

Locks are taken in one order: the camera, the video, its jobs.
"""

from functools import partial
from uuid import UUID

from sqlalchemy import Select, select

from app.core.database import Db, lock
from app.core.jobs import service as jobs
from app.core.jobs.needs import JobChange, Need
from app.core.queries import retire
from app.sessions.models import Session
from app.video.models import IS_SHOWN, Camera, Tracking, Video
from surehand.tracking import METRIC_VERSION

_OUTDATED_AT_ONCE = 2


def queue_missing(db: Db, video: Video) -> None:
    """Queue what the video needs now and can be given. Work that is under way goes on."""
    if video.binned_at:
        return
    camera = video.camera
    ensure = partial(jobs.ensure, db, target_id=video.id, session_id=video.session_id)
    if video.tracking_need == "now":
        ensure("track_video", variant=str(camera.detector_id))
    if video.next_tracking_need == "now":
        ensure("track_video", variant=str(camera.next_detector_id))
    # Where its masks do not hold, a copy shows only the tracked hands.
    awaits_tracks = camera.masked and video.tracking_need == "now" and video.tracking is None
    if video.copy_need == "now" and not awaits_tracks:
        ensure("copy_video")
    if video.annotation_need == "now" and video.tracking:
        ensure("annotate_video")


def lock_video(db: Db, video: Video) -> None:
    """Before a request changes it, so that the change comes before a camera's or after it."""
    lock(db, video.camera)
    lock(db, video)


def need_measuring(db: Db, video: Video) -> None:
    """Its metrics no longer hold. A pass that is under way goes on, and takes the change in."""
    lock_video(db, video)
    camera = video.camera
    video.measuring_revision += 1
    video.tracking_need = "now"
    video.next_tracking_need = "now" if camera.next_detector_id else "met"
    retire(db, Tracking, Tracking.video_id == video.id)
    db.expire(video, ["trackings"])
    jobs.forget(db, video.id, "track_video", sparing=[camera.detector_id, camera.next_detector_id])
    queue_missing(db, video)


def set_tracking_need(video: Video, detector_id: UUID, need: Need) -> None:
    if detector_id == video.camera.detector_id:
        video.tracking_need = need
    elif detector_id == video.camera.next_detector_id:
        video.next_tracking_need = need


def resume(db: Db, video: Video) -> None:
    """For a video that comes back from the bin."""
    if video.copy_need != "met":
        video.copy_need = "now"
    need_measuring(db, video)


def follow_session(db: Db, session: Session) -> None:
    for video in db.scalars(select(Video).filter_by(session_id=session.id)).all():
        need_measuring(db, video)


def follow_job(db: Db, change: JobChange) -> None:
    if (video := db.get(Video, change.target_id)) is None:
        return
    lock(db, video)
    db.refresh(video.camera)
    if change.kind == "track_video":
        set_tracking_need(video, UUID(change.variant), change.need)
    elif change.kind == "copy_video":
        video.copy_need = change.need
    else:
        video.annotation_need = change.need
    queue_missing(db, video)


def catch_up_on_copies(db: Db) -> None:
    """One video at a time, so that tracking always finds a worker. Unplayable ones go first."""
    if db.scalar(_outside_the_bin().filter_by(copy_need="now").limit(1)):
        return
    waiting = _outside_the_bin().where(Video.copy_need == "later", Video.tracking_need != "now")
    in_turn = waiting.order_by(Video.playback_id.is_not(None), Video.created_at.desc())
    if video := db.scalar(in_turn.limit(1)):
        lock(db, video)
        video.copy_need = "now"
        queue_missing(db, video)


def catch_up_on_tracking(db: Db) -> None:
    """Those measured by earlier metrics, while no other waits. The old figures show meanwhile."""
    if db.scalar(_outside_the_bin().filter_by(tracking_need="now").limit(1)):
        return
    outdated = (
        _outside_the_bin()
        .join(Camera, Camera.id == Video.camera_id)
        .join(Tracking, IS_SHOWN & Tracking.current)
        .where(Video.tracking_need == "met", Tracking.metric_version < METRIC_VERSION)
    )
    newest = outdated.order_by(Video.created_at.desc()).limit(_OUTDATED_AT_ONCE)
    for video in db.scalars(newest).all():
        lock_video(db, video)
        video.tracking_need = "now"
        queue_missing(db, video)


def _outside_the_bin() -> Select[Video]:
    """Even in a transaction that sees the bin."""
    return select(Video).where(Video.binned_at.is_(None))
