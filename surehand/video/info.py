"""What a video is, and how large one may be. Neither needs the decoder."""

from surehand.values import Value


class VideoLimits(Value):
    hours: float = 4
    long_side: int = 8192
    """In pixels. The short side may be 9/16 of it."""


class VideoInfo(Value):
    """Width and height are those of the upright picture, in square pixels."""

    width: int
    height: int
    duration_s: float
    frame_rate: float
    codec: str
