"""How far the content of a box moved between two frames, by sparse optical flow."""

import cv2
import numpy as np
from numpy.typing import NDArray

from surehand.geometry.boxes import Boxes
from surehand.geometry.images import Image

Grey = NDArray[np.uint8]
"""(height, width): a small copy of a frame."""
Points = NDArray[np.float32]
"""(..., 2): x and y, as shares of the picture's width and height."""

LEAST_POINTS = 5

_SHARES = np.linspace(0.2, 0.8, 5, dtype=np.float32)
_GRID = np.stack(np.meshgrid(_SHARES, _SHARES), axis=-1).reshape(-1, 2)
_ENOUGH = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 10, 0.03)


def small_grey(image: Image) -> Grey:
    """Half the size that the detector sees."""
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
    size = max(1, grey.shape[1] // 2), max(1, grey.shape[0] // 2)
    return np.asarray(cv2.resize(grey, size, interpolation=cv2.INTER_AREA), np.uint8)


def points_in(boxes: Boxes) -> Points:
    """(boxes, 25, 2): a grid over the middle of each box, where it is nearly all hand."""
    return boxes[:, None, :2] + _GRID * (boxes[:, None, 2:] - boxes[:, None, :2])


def within(points: Points, boxes: Boxes) -> NDArray[np.bool_]:
    """(..., boxes): whether each point lies in each box."""
    x, y = points[..., :1], points[..., 1:]
    return (x > boxes[:, 0]) & (x < boxes[:, 2]) & (y > boxes[:, 1]) & (y < boxes[:, 3])


def point_shifts(before: Grey, after: Grey, points: Points) -> Points:
    """NaN for a point with too little texture to track."""
    size = np.array(before.shape[::-1], np.float32)
    start = (points * size).reshape(-1, 2)
    end, tracked, _ = cv2.calcOpticalFlowPyrLK(
        before, after, start, start.copy(), winSize=(11, 11), maxLevel=3, criteria=_ENOUGH
    )
    return np.where(tracked, (end - start) / size, np.float32("nan")).reshape(points.shape)


def median_shifts(shifts: Points, otherwise: Points) -> Points:
    """(boxes, 2) from (boxes, points, 2), or `otherwise` where too few points were tracked."""
    tracked = np.count_nonzero(~np.isnan(shifts[..., 0]), axis=1)
    # Sorting puts NaN last. For so few values this is ten times as fast as `nanmedian`.
    middle = np.sort(shifts, axis=1)[np.arange(len(shifts)), tracked // 2]
    return np.where(tracked[:, None] >= LEAST_POINTS, middle, otherwise)
