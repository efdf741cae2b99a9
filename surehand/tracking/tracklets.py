"""All that one pass over a video saw. Choosing hands and measuring them need nothing else."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from surehand.tracking.results import Viewpoint
from surehand.values import Value
from surehand.video.info import VideoInfo

ROW = np.dtype(
    [("frame", "i4"), ("track", "i4"), ("xyxy", "f4", 4), ("confidence", "f4"), ("novelty", "f4")]
)
"""One box of one track. Corners are shares of the picture, and confidence is 0 where optical flow
alone carried it. Novelty, one minus the correlation of its content with the background, is NaN in
the frames where it was not sampled."""


@dataclass(frozen=True, eq=False)
class Tracklets:
    time_s: NDArray[np.float64]
    """Of every frame."""
    rows: NDArray[np.void]
    """Of type `ROW`, in order of frame."""
    aspect: float
    """The picture's width over its height."""


class Footage(Value):
    info: VideoInfo
    viewpoint: Viewpoint | None
    damaged: bool


@dataclass(frozen=True, eq=False)
class TrackedVideo:
    footage: Footage
    tracklets: Tracklets
    camera_steps: NDArray[np.float64]
    """Rows of start, end, and how far the picture shifted in x and y, where the camera moved."""
