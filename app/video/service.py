from collections.abc import Sequence
from uuid import UUID

from sqlalchemy import Select, select
from sqlalchemy.orm import selectinload

from app.core.audit import service as audit
from app.core.database import Db
from app.core.errors import ConflictError
from app.core.files import store
from app.core.queries import add, assign, find
from app.core.settings import settings
from app.core.uploads.service import ReceivedFile, check_size
from app.people.models import Account
from app.sessions.access import visible_session_ids
from app.sessions.models import Session
from app.video import needs
from app.video.models import FIRST_CAMERA_ID, Camera, Tracking, Video
from surehand.tracking import VideoCorrections
from surehand.video import VideoInfo


def visible_videos(caller: Account) -> Select[Video]:
    return select(Video).where(Video.session_id.in_(visible_session_ids(caller)))


def of_session(db: Db, session: Session) -> Sequence[Video]:
    query = select(Video).where(Video.session_id == session.id).order_by(Video.created_at)
    return db.scalars(query.options(selectinload(Video.trackings))).all()


def attach(db: Db, session: Session, file: ReceivedFile, *, camera_id: UUID | None) -> Video:
    check_size(file.name, file.path.stat().st_size, settings().max_video_size)
    camera = find(db, select(Camera), camera_id or FIRST_CAMERA_ID)
    original = store.keep(file.path, owner_id=file.id)
    video = add(
        db, Video(id=file.id, session=session, name=file.name, original=original, camera=camera)
    )
    needs.need_measuring(db, video)
    return video


def swap_hands(db: Db, video: Video, *, swapped: bool, by: Account) -> None:
    needs.lock_video(db, video)
    if assign(db, video, {"hands_swapped": swapped}):
        audit.record(db, by, "hands_swapped", video.session)
        needs.need_measuring(db, video)


def correct(db: Db, video: Video, corrections: VideoCorrections, *, by: Account) -> None:
    corrections.check_against(_info_of(db, video), name=video.name)
    needs.lock_video(db, video)
    if assign(db, video, {"corrections": corrections}):
        audit.record(db, by, "video_corrected", video.session)
        needs.need_measuring(db, video)


def shown_tracking(video: Video) -> Tracking:
    if video.tracking is None:
        raise ConflictError(f"The hands in {video.name} have not been tracked yet.")
    return video.tracking


def _info_of(db: Db, video: Video) -> VideoInfo:
    """As any pass over it found, even one since corrected. Before that, as its header says."""
    if result := db.scalar(select(Tracking.result).filter_by(video_id=video.id).limit(1)):
        return result.info
    from app.video import originals

    return originals.original(video).info
