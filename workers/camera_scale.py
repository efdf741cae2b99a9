"""The size of a video's pixels, where its camera's scale holds."""

from app.videos.models import Video


def mm_per_pixel(video: Video) -> float | None:
    return None
