from collections.abc import Sequence
from uuid import UUID

from sqlalchemy import Select, delete, select
from sqlalchemy.orm import selectinload

from app.core.audit import service as audit
from app.core.database import Db, lock
from app.core.files import store
from app.core.jobs import service as jobs
from app.core.jobs.models import Job
from app.core.queries import add, assign, find, retire
from app.core.settings import settings
from app.core.uploads.service import Arrival, check_size
from app.people.models import Account
from app.sessions.access import visible_session_ids
from app.sessions.models import Session
from app.video.models import FIRST_CAMERA_ID, Camera, Tracking, Video
from surehand.tracking import VideoCorrections


def visible_videos(caller: Account) -> Select[Video]:
    return select(Video).where(Video.session_id.in_(visible_session_ids(caller)))


def of_session(db: Db, session: Session) -> Sequence[Video]:
    query = select(Video).where(Video.session_id == session.id).order_by(Video.created_at)
    return db.scalars(query.options(selectinload(Video.trackings))).all()


def attach(db: Db, session: Session, file: Arrival, *, camera_id: UUID | None) -> Video:
    check_size(file.name, file.path.stat().st_size, settings().max_video_size)
    camera = find(db, select(Camera), camera_id or FIRST_CAMERA_ID)
    original = store.keep(file.path, owner_id=file.id)
    video = add(
        db, Video(id=file.id, session=session, name=file.name, original=original, camera=camera)
    )
    process(db, video)
    return video


def process(db: Db, video: Video) -> None:
    track(db, video)
    if not video.playable:
        jobs.enqueue(db, "copy_video", video.id, session_id=video.session_id)


def track(db: Db, video: Video) -> None:
    """Measure afresh, with the camera's detector and any that is about to replace it."""
    lock(db, video.camera)
    wanted = list(filter(None, (video.camera.detector_id, video.camera.next_detector_id)))
    # Another detector's run would save numbers that lack this change, or keep its failure on show.
    unwanted = Job.variant.not_in([str(each) for each in wanted])
    db.execute(delete(Job).where(Job.kind == "track_video", Job.target_id == video.id, unwanted))
    for detector_id in wanted:
        track_with(db, video, detector_id)
    retire(db, Tracking, Tracking.video_id == video.id)


def swap_hands(db: Db, video: Video, *, swapped: bool, by: Account) -> None:
    if assign(db, video, {"hands_swapped": swapped}):
        audit.record(db, by, "hands_swapped", video.session)
        track(db, video)


def correct(db: Db, video: Video, corrections: VideoCorrections, *, by: Account) -> None:
    if video.tracking:
        corrections.check_against(video.tracking.result.info, name=video.name)
    if assign(db, video, {"corrections": corrections}):
        audit.record(db, by, "video_corrected", video.session)
        track(db, video)


def track_with(db: Db, video: Video, detector_id: UUID) -> None:
    jobs.enqueue(db, "track_video", video.id, session_id=video.session_id, variant=str(detector_id))
