"""What is known of a video and of its analysis."""

from typing import Literal

from surehand.motion.metric import Metric
from surehand.values import Value

Hand = Literal["dominant", "non_dominant"]
HANDS: tuple[Hand, Hand] = ("dominant", "non_dominant")

Viewpoint = Literal["facing", "behind"]
"""Where the camera stands. Facing the subject, it sees the right hand on the left."""

METRIC_VERSION = 1
"""Raised whenever the same video and detector would give other numbers."""


class VideoInfo(Value):
    """Width and height are those of the upright picture, in square pixels."""

    width: int
    height: int
    duration_s: float
    frame_rate: float
    codec: str


class HandCoverage(Value):
    hand: Hand
    share: float
    """Of the frames, from 0 to 1, in which the hand was found."""


class VideoAnalysis(Value):
    info: VideoInfo
    frames: int
    coverage: list[HandCoverage]
    mean_confidence: float | None = None
    """The detector's, over the boxes of both hands; None if it found neither."""
    metrics: list[Metric]
    warnings: list[str]
    complete: bool
    """False when part of the file is missing or damaged."""
    metric_version: int
    viewpoint: Viewpoint = "facing"
