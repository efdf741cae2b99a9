"""Which video speaks for a session, in its scores and in its curves."""

from uuid import UUID

from sqlalchemy import ScalarSelect, Text, cast, select
from sqlalchemy.orm import aliased

from app.database import Db
from app.detectors.models import Camera
from app.sessions.models import Session
from app.videos.models import Tracking, Video
from surehand.skill.inputs import VideoSummary, summarise_video


def telling_tracking_id() -> ScalarSelect[UUID]:
    """For a query over sessions: the first video that could be measured, as tracked by its
    camera's active detector. Failing that it is the first of all, which says what is wrong."""
    video, tracking = aliased(Video), aliased(Tracking)
    active = select(Camera.detector_id).where(Camera.id == video.camera_id).scalar_subquery()
    return (
        select(tracking.id)
        .select_from(video)
        .join(tracking, tracking.video_id == video.id)
        .where(video.session_id == Session.id, tracking.current, tracking.detector_id == active)
        .order_by(cast(tracking.values, Text) == "{}", video.created_at)
        .limit(1)
        .correlate(Session)
        .scalar_subquery()
    )


def telling_tracking(db: Db, session: Session) -> Tracking | None:
    query = select(Tracking).join(Session, Tracking.id == telling_tracking_id())
    return db.scalar(query.where(Session.id == session.id))


def summary_of(tracking: Tracking, camera_id: UUID) -> VideoSummary:
    return summarise_video(
        tracking.result,
        tracking.width_values,
        camera=str(camera_id),
        detector=str(tracking.detector_id),
    )
