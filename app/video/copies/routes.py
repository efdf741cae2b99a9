"""Pictures of a video. All but the admin's carry its camera's masks."""

from pathlib import PurePath
from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import FileResponse

from app.core.audit import service as audit
from app.core.errors import ConflictError
from app.core.files.models import StoredFile
from app.core.jobs.schemas import JobOutput
from app.core.web import downloads
from app.core.web.transaction import RequestDb
from app.people.callers import Admin, Caller
from app.video.copies import service
from app.video.dependencies import VisibleVideo
from app.video.models import Video

router = APIRouter(tags=["videos"])

_JPEG = downloads.route_options("jpeg")
_FRAME_LONG_SIDE = 1280


def _made(file: StoredFile | None, what: str, video: Video) -> StoredFile:
    if file is None:
        raise ConflictError(f"The {what} of {video.name} has not been made yet.")
    return file


@router.get("/videos/{video_id}/playback", response_class=FileResponse)
def play_video(video: VisibleVideo) -> FileResponse:
    """An H.264 copy with no location, and no sound unless the lab keeps it. Ranges are honoured."""
    return FileResponse(_made(video.playback, "playback copy", video).path, media_type="video/mp4")


@router.get("/videos/{video_id}/thumbnail", **_JPEG)
def read_thumbnail(video: VisibleVideo) -> FileResponse:
    """A frame from the middle, 480 pixels on its longer side."""
    return FileResponse(_made(video.poster, "thumbnail", video).path, media_type="image/jpeg")


@router.get("/videos/{video_id}/thumbnails", **_JPEG)
def read_thumbnails(video: VisibleVideo) -> FileResponse:
    """A frame from each twentieth of the video, side by side in one picture."""
    return FileResponse(_made(video.strip, "thumbnail strip", video).path, media_type="image/jpeg")


@router.post("/videos/{video_id}/annotated", status_code=202)
def annotate_video(db: RequestDb, video: VisibleVideo) -> JobOutput:
    """Ask for a copy with the hands' boxes, names and trails. It is then kept up to date."""
    return JobOutput.model_validate(service.annotate(db, video))


@router.get("/videos/{video_id}/annotated", response_class=FileResponse)
def download_annotated(db: RequestDb, caller: Caller, video: VisibleVideo) -> FileResponse:
    audit.record(db, caller, "annotated_downloaded", video)
    return FileResponse(
        _made(video.annotated, "annotated copy", video).path,
        media_type="video/mp4",
        filename=f"{PurePath(video.name).stem}-annotated.mp4",
    )


@router.get("/videos/{video_id}/original/frame", **_JPEG)
def read_original_frame(
    db: RequestDb,
    caller: Admin,
    video: VisibleVideo,
    time_s: Annotated[float, Query(ge=0, le=10**6)] = 0,
) -> Response:
    """One frame with no masks, to draw them on. For admins only, as the original is."""
    from app.video import originals
    from surehand.geometry import to_jpeg
    from surehand.video import image_at

    jpeg = to_jpeg(image_at(originals.original(video), time_s, _FRAME_LONG_SIDE), quality=90)
    audit.record(db, caller, "unmasked_frame_seen", video)
    return Response(jpeg, media_type="image/jpeg")
