from collections.abc import Sequence
from datetime import datetime
from uuid import UUID

from sqlalchemy import Select

from app.core.audit import service as audit
from app.core.columns import now
from app.core.database import Db
from app.core.errors import ConflictError
from app.people.models import Account
from app.training.review.models import ReviewFrame
from app.training.review.schemas import ReviewSummary
from app.video.frames import keep_picture, usable
from app.video.models import Camera, Video
from surehand.detector import (
    ENOUGH_CHECKED_FRAMES,
    NEAR_S,
    REVIEW_FRAMES_OF_EACH_USE,
    Corners,
    FrameUse,
    Still,
)

MOST_CORRECTIONS = 200
"""A refinement uses only the newest, so that its time stays bounded."""


def of_camera(camera: Camera) -> Select[ReviewFrame]:
    return usable(ReviewFrame).where(Video.camera_id == camera.id)


def offer(db: Db, videos: Sequence[Video], candidates: dict[FrameUse, list[Still]]) -> None:
    """Top up the queue of these videos' camera, with frames unlike any that it has had."""
    known = list(db.scalars(of_camera(videos[0].camera)))
    for use, stills in candidates.items():
        for still in stills:
            waiting = sum((frame.use, frame.state) == (use, "waiting") for frame in known)
            if waiting >= REVIEW_FRAMES_OF_EACH_USE:
                break
            video = videos[still.video]
            if not any(_too_like(frame, video, still, use) for frame in known):
                frame = ReviewFrame(
                    video_id=video.id,
                    time_s=still.time_s,
                    picture=keep_picture(video, still.jpeg),
                    use=use,
                    state="waiting",
                    boxes=[box.xyxy for box in still.boxes],
                )
                db.add(frame)
                known.append(frame)


def _too_like(frame: ReviewFrame, video: Video, still: Still, use: FrameUse) -> bool:
    # A short video has few held-out seconds, so frames of one use may lie closer together.
    apart_s = NEAR_S / 10 if frame.use == use else NEAR_S
    return frame.video_id == video.id and abs(frame.time_s - still.time_s) < apart_s


def correct(db: Db, frame: ReviewFrame, boxes: list[Corners], *, by: Account) -> None:
    if (frame.state, frame.boxes) != ("corrected", boxes):
        frame.state, frame.boxes, frame.reviewed_at = "corrected", boxes, now()
        audit.record(db, by, "corrected", frame)


def skip(frame: ReviewFrame) -> None:
    frame.state, frame.reviewed_at = "skipped", now()


def summarise(db: Db, camera: Camera) -> ReviewSummary:
    frames = db.scalars(of_camera(camera)).all()
    corrected = [frame for frame in frames if frame.state == "corrected"]
    return ReviewSummary(
        waiting=sum(frame.state == "waiting" for frame in frames),
        for_training=sum(frame.use == "training" for frame in corrected),
        for_validation=sum(frame.use == "validation" and bool(frame.boxes) for frame in corrected),
        needed_for_validation=ENOUGH_CHECKED_FRAMES,
    )


def corrected_ids(db: Db, camera: Camera) -> list[UUID]:
    corrected = of_camera(camera).where(ReviewFrame.state == "corrected")
    newest = corrected.order_by(ReviewFrame.reviewed_at.desc()).limit(MOST_CORRECTIONS)
    return [frame.id for frame in db.scalars(newest)]


def unchanged_since(db: Db, ids: list[UUID], moment: datetime) -> Sequence[ReviewFrame]:
    """Asked again before every cycle, since scores on different frames cannot be compared."""
    same = usable(ReviewFrame).where(ReviewFrame.id.in_(ids), ReviewFrame.reviewed_at <= moment)
    frames = db.scalars(same.order_by(ReviewFrame.id)).all()
    if len(frames) < len(ids):
        raise ConflictError(
            "Some of the corrected frames that this refinement uses have since been changed, "
            "deleted or withdrawn. Start a new refinement."
        )
    return frames
