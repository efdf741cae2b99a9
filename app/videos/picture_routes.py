from fastapi import APIRouter
from fastapi.responses import FileResponse

from app.refusals import ConflictError
from app.videos.dependencies import VisibleVideo

router = APIRouter(tags=["videos"])


@router.get("/videos/{video_id}/playback", response_class=FileResponse)
def play_video(video: VisibleVideo) -> FileResponse:
    """An H.264 copy with no sound or location. Range requests are honoured."""
    if video.playback is None:
        raise ConflictError(f"The playback copy of {video.name} has not been made yet.")
    return FileResponse(video.playback.path, media_type="video/mp4")
