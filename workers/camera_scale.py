"""The size of a video's pixels, where its camera's scale holds."""

from app.core.database import transaction
from app.video import footage
from app.video.models import Camera, Video


def mm_per_pixel(video: Video) -> float | None:
    """For upright source pixels. None unless the video shows the reference view throughout."""
    with transaction() as db:
        camera = db.get_one(Camera, video.camera_id)
        length, frame = camera.known_length, camera.reference_frame
    if length is None or frame is None:
        return None
    original, view = footage.original(video), footage.view_of(frame)
    if view is None or not view.holds_throughout(original):
        return None
    return length.mm_per_pixel(original.info.width, original.info.height)
