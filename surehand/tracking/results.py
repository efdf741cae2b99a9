"""What the analysis of a video reports."""

from typing import Literal

from surehand.motion.attempts import Span
from surehand.motion.basis import Basis
from surehand.motion.metric import Metric
from surehand.values import Value
from surehand.video.info import VideoInfo

Hand = Literal["dominant", "non_dominant"]
HANDS: tuple[Hand, Hand] = ("dominant", "non_dominant")

Viewpoint = Literal["facing", "behind"]
"""Where the camera stands. Facing the subject, it sees the right hand on the left."""

METRIC_VERSION = 2
"""Raised whenever the same video and detector would give other numbers."""


LengthUnit = Literal["hand-widths", "mm"]


def video_basis(
    detector: str, view: str, version: int = METRIC_VERSION, unit: LengthUnit = "hand-widths"
) -> Basis:
    return Basis("video", instrument=detector, setup=view, version=version, length_unit=unit)


class HandCoverage(Value):
    hand: Hand
    share: float
    """Of the frames, from 0 to 1, in which the hand was tracked."""


class Stitch(Value):
    span_s: Span
    metrics: list[Metric]


class VideoTimeline(Value):
    """How the hands moved through the whole video, at a resolution that suits a plot."""

    step_s: float
    dominant: list[float | None]
    """Mean speed from `index * step_s` on; None while the hand is unseen."""
    non_dominant: list[float | None]
    unit: str
    pauses_s: list[Span]
    heat: dict[Hand, list[list[float]]]
    """Rows of cells over the picture: the seconds of the task that the hand spent in each."""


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
    unit: LengthUnit = "hand-widths"
    task_s: Span | None = None
    """What the metrics cover: the video without its idle start and end."""
    stitches: tuple[Stitch, ...] = ()
    remainder: Stitch | None = None
    """What follows the last marked stitch. With it, the stitches add up to the task."""
    camera_moves_s: tuple[Span, ...] = ()
