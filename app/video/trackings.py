"""Saving what a job found in a video."""

from app.core.database import Db
from app.core.queries import add, retire
from app.video import needs
from app.video.copies import service as copies
from app.video.models import Tracking, Video


def save(db: Db, video: Video, tracking: Tracking) -> None:
    """The caller holds the video."""
    retire(
        db, Tracking, Tracking.video_id == video.id, Tracking.detector_id == tracking.detector_id
    )
    add(db, tracking)
    db.expire(video, ["trackings"])
    needs.set_tracking_need(video, tracking.detector_id, "met")
    # Those of a detector that has not taken over yet are not shown.
    if video.tracking is tracking:
        copies.follow_tracks(db, video)
