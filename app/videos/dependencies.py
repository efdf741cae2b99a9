from typing import Annotated
from uuid import UUID

from fastapi import Depends

from app.accounts.callers import Caller
from app.queries import find
from app.refusals import ConflictError
from app.videos import service
from app.videos.models import Tracking, Video
from app.web.transaction import RequestDb
from surehand.tracking import Tracks


def _visible_video(db: RequestDb, caller: Caller, video_id: UUID) -> Video:
    return find(db, service.visible_videos(caller), video_id)


VisibleVideo = Annotated[Video, Depends(_visible_video)]


def _its_tracking(video: VisibleVideo) -> Tracking:
    if video.tracking is None:
        raise ConflictError(f"The hands in {video.name} have not been tracked yet.")
    return video.tracking


ItsTracking = Annotated[Tracking, Depends(_its_tracking)]


def _its_tracks(tracking: ItsTracking) -> Tracks:
    return Tracks.load(tracking.tracks.path)


ItsTracks = Annotated[Tracks, Depends(_its_tracks)]
