"""Reading originals. This loads the decoder, so the server imports it only where it must."""

import logging

from app.core.settings import settings
from app.video.models import ReferenceFrame, Video
from surehand.errors import InputError
from surehand.tracking import Tracks
from surehand.video import (
    KnownLength,
    Masker,
    Masks,
    ReferenceView,
    VideoReader,
    mm_per_pixel_in,
    view_at,
)

log = logging.getLogger(__name__)


def original(video: Video) -> VideoReader:
    return VideoReader(video.original.path, name=video.name, limits=settings().video_limits)


def view_of(frame: ReferenceFrame) -> ReferenceView | None:
    """None if its video cannot be read, which must neither fail nor be named in another's job."""
    try:
        return view_at(original(frame.video), frame.time_s, frame.landmarks)
    except InputError:
        log.warning("The reference frame of camera %s cannot be read.", frame.camera_id)
        return None


def masker(masks: Masks, frame: ReferenceFrame | None, tracks: Tracks | None = None) -> Masker:
    view = view_of(frame) if frame and masks.drawn else None
    return Masker(masks, view, tracks.detected_at if tracks else None)


def mm_per_pixel(
    video: Video, length: KnownLength | None, frame: ReferenceFrame | None
) -> float | None:
    """For upright source pixels. None unless the video shows the reference view throughout."""
    if length is None or frame is None or (view := view_of(frame)) is None:
        return None
    return mm_per_pixel_in(original(video), length, view)
