from typing import Annotated
from uuid import UUID

from fastapi import Depends

from app.core.queries import find
from app.core.web.transaction import RequestDb
from app.people.callers import Caller
from app.video import service
from app.video.models import Tracking, Video
from surehand.tracking import Tracks


def _visible_video(db: RequestDb, caller: Caller, video_id: UUID) -> Video:
    return find(db, service.visible_videos(caller), video_id)


VisibleVideo = Annotated[Video, Depends(_visible_video)]


def _its_tracking(video: VisibleVideo) -> Tracking:
    return service.shown_tracking(video)


ItsTracking = Annotated[Tracking, Depends(_its_tracking)]


def _its_tracks(tracking: ItsTracking) -> Tracks:
    return Tracks.load(tracking.tracks.path)


ItsTracks = Annotated[Tracks, Depends(_its_tracks)]
