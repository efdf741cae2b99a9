"""Whether a camera's active detector does worse on its newest videos."""

from sqlalchemy import select

from app.core.database import Db
from app.sessions.models import Session
from app.video.cameras.schemas import DriftOutput
from app.video.models import Camera, Tracking, Video
from surehand.tracking import EARLIER_VIDEOS, RECENT_VIDEOS, find_drift


def of_camera(db: Db, camera: Camera) -> DriftOutput:
    rows = db.execute(
        select(Video, Tracking.result)
        .join(Tracking, Tracking.video_id == Video.id)
        .join(Session, Session.id == Video.session_id)
        .where(Video.camera == camera, Tracking.current, Tracking.detector_id == camera.detector_id)
        .order_by(Session.performed_on.desc(), Video.created_at.desc())
        .limit(RECENT_VIDEOS + EARLIER_VIDEOS)
    ).all()
    return DriftOutput(
        drift=find_drift([analysis for _, analysis in rows]),
        video_ids=[video.id for video, _ in rows[:RECENT_VIDEOS] if video.may_train],
    )
