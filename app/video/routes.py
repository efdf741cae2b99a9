from io import StringIO
from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Depends, Response
from fastapi.responses import FileResponse
from sqlalchemy.orm import selectinload

from app.core.audit import service as audit
from app.core.errors import ConflictError
from app.core.settings import settings
from app.core.uploads import multipart, service as uploads
from app.core.web import downloads
from app.core.web.paging import Page, Pager
from app.core.web.time_span import TimeSpan
from app.core.web.transaction import RequestDb
from app.people.callers import Admin, Caller, Staff
from app.people.idempotency import Once
from app.sessions.dependencies import SessionToAddTo
from app.sessions.models import Session
from app.video import service
from app.video.dependencies import ItsTracking, ItsTracks, VisibleVideo
from app.video.models import Video
from app.video.schemas import HandsChoice, VideoFromUpload, VideoOutput, VideoRow
from surehand.tracking import (
    METRIC_VERSION,
    TrackWindow,
    VideoCorrections,
    VideoTimeline,
    load_timeline,
)

router = APIRouter(tags=["videos"])
_LIMIT = settings().max_video_size


@router.post("/sessions/{session_id}/videos", status_code=201, **multipart.route_options(_LIMIT))
def send_video(
    db: RequestDb,
    session: SessionToAddTo,
    once: Once,
    sent: Annotated[uploads.ReceivedFile, Depends(multipart.sent_file(_LIMIT))],
    camera_id: UUID | None = None,
) -> VideoOutput:
    video = once.create(Video, sent, lambda: service.attach(db, session, sent, camera_id=camera_id))
    return VideoOutput.model_validate(video)


@router.post("/sessions/{session_id}/videos/from-upload", status_code=201)
def attach_video(
    db: RequestDb, caller: Caller, session: SessionToAddTo, form: VideoFromUpload
) -> VideoOutput:
    """The video takes the upload's id, so repeating this request does no harm."""
    video = db.get(Video, form.upload_id)
    if video is None or video.session_id != session.id:
        file = uploads.take(db, form.upload_id, by=caller)
        video = service.attach(db, session, file, camera_id=form.camera_id)
    return VideoOutput.model_validate(video)


@router.get("/videos")
def list_videos(caller: Caller, pager: Pager, camera_id: UUID | None = None) -> Page[VideoRow]:
    query = service.visible_videos(caller).options(
        selectinload(Video.trackings), selectinload(Video.session).undefer(Session.status)
    )
    if camera_id:
        query = query.where(Video.camera_id == camera_id)
    return pager.page(query.order_by(Video.created_at.desc()), VideoRow)


@router.get("/videos/{video_id}")
def read_video(video: VisibleVideo) -> VideoOutput:
    return VideoOutput.model_validate(video)


@router.put("/videos/{video_id}/hands")
def swap_hands(db: RequestDb, caller: Staff, video: VisibleVideo, form: HandsChoice) -> VideoOutput:
    """Say whether the dominant and the non-dominant hand were taken for each other."""
    service.swap_hands(db, video, swapped=form.swapped, by=caller)
    return VideoOutput.model_validate(video)


@router.put("/videos/{video_id}/corrections")
def correct_video(
    db: RequestDb, caller: Staff, video: VisibleVideo, form: VideoCorrections
) -> VideoOutput:
    """Trim the task, mark stitches, set the speed or pick the person, and measure again."""
    service.correct(db, video, form, by=caller)
    return VideoOutput.model_validate(video)


@router.get("/videos/{video_id}/timeline")
def read_timeline(tracking: ItsTracking) -> VideoTimeline:
    """Both hands' speeds through the video, their pauses, and where they worked."""
    if tracking.metric_version < METRIC_VERSION:
        raise ConflictError("This video is waiting to be measured with the present release.")
    return load_timeline(tracking.tracks.path)


@router.get("/videos/{video_id}/original", response_class=FileResponse)
def download_video(db: RequestDb, caller: Admin, video: VisibleVideo) -> FileResponse:
    """For admins only, since an original may hold sound and a location."""
    audit.record(db, caller, "original_downloaded", video)
    return downloads.original(video.original.path, name=video.name)


@router.get("/videos/{video_id}/tracks")
def read_tracks(tracks: ItsTracks, span: TimeSpan) -> TrackWindow:
    """Both hands in every frame of up to 300 s."""
    return tracks.between(*span.within(float("inf"), longest_s=300))


@router.get("/videos/{video_id}/tracks.csv", **downloads.route_options("csv"))
def download_tracks(
    db: RequestDb, caller: Caller, video: VisibleVideo, tracks: ItsTracks
) -> Response:
    audit.record(db, caller, "tracks_downloaded", video)
    text = StringIO()
    tracks.write_csv(text)
    return downloads.named("tracks.csv", text.getvalue().encode())
