"""Videos that an earlier release measured, whose numbers do not compare with new ones."""

from sqlalchemy import select

from app.core.database import Db
from app.core.jobs.models import LIVE, Job
from app.video import service
from app.video.models import Camera, Tracking, Video
from surehand.tracking import METRIC_VERSION

AT_ONCE = 2


def track_outdated(db: Db) -> None:
    """The newest first, and only while no other video waits. The old analysis shows meanwhile."""
    tracking = Job.kind == "track_video"
    if db.scalar(select(Job.id).where(tracking, Job.state.in_(LIVE)).limit(1)):
        return
    given_up = select(Job.target_id).where(tracking, Job.state.in_(("failed", "cancelled")))
    outdated = (
        select(Video)
        .join(Tracking, Tracking.video_id == Video.id)
        .join(Camera, Camera.id == Video.camera_id)
        .where(Tracking.current, Tracking.detector_id == Camera.detector_id)
        .where(Tracking.metric_version < METRIC_VERSION, Video.id.not_in(given_up))
        .order_by(Video.created_at.desc())
    )
    for video in db.scalars(outdated.limit(AT_ONCE)).all():
        service.track_with(db, video, video.camera.detector_id)
