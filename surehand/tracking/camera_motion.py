"""Noticing that the camera moves: the whole background shifts as one."""

from array import array

import cv2
import numpy as np
from numpy.typing import NDArray

from surehand.geometry import flow
from surehand.geometry.boxes import Boxes
from surehand.geometry.flow import Grey, Points

INTERVAL_S = 0.15
LEAST_SPEED = 0.0075
"""In long sides of the picture a second."""
LEAST_CORNERS = 6
LEAST_SPREAD = 0.2
"""Of the picture's width and height."""
AGREEING = 0.6
MOST_STILL = 0.25
"""Arms move much of the picture, but only a camera leaves next to none of it still."""
SAME_GREY = 4
MOST_ZOOM = 0.04
"""Of a zoom or a roll in one interval. More is two arms that close, or part."""
CORNERS_LAST_S = 1.0
_EDGE = cv2.BORDER_REPLICATE


class CameraMotionEstimator:
    """For one video, whose frames must come in order."""

    def __init__(self) -> None:
        self._last: tuple[float, Grey] | None = None
        self._corners, self._corners_s = np.zeros((0, 2), np.float32), -np.inf
        self._steps = array("d")

    def update(self, time_s: float, grey: Grey, hands: Boxes) -> None:
        if self._last and time_s - self._last[0] < INTERVAL_S:
            return
        if self._last:
            last_s, last = self._last
            if last_s - self._corners_s > CORNERS_LAST_S:
                self._corners, self._corners_s = _corners(last), last_s
            behind = self._corners[~flow.within(self._corners, hands).any(axis=-1)]
            shift = _shift(last, grey, behind, least=LEAST_SPEED * (time_s - last_s))
            if shift is not None:
                self._steps.extend([last_s, time_s, *shift])
                self._corners_s = -np.inf
        self._last = time_s, grey

    def steps(self) -> NDArray[np.float64]:
        """Rows of start, end, and the shift of the picture's middle in x and y, as shares."""
        return np.array(self._steps).reshape(-1, 4)


def _corners(grey: Grey) -> Points:
    found = cv2.goodFeaturesToTrack(grey, 48, 0.01, minDistance=max(grey.shape) / 12)
    size = np.array(grey.shape[::-1], np.float32)
    return np.zeros((0, 2), np.float32) if found is None else found.reshape(-1, 2) / size


def _shift(before: Grey, after: Grey, corners: Points, *, least: float) -> list[float] | None:
    """None unless most corners, all over the picture, moved as a turning camera moves them."""
    if len(corners) < LEAST_CORNERS:
        return None
    size = np.array(before.shape[::-1], np.float32)
    shifts = flow.point_shifts(before, after, corners) * size
    moved = np.hypot(*shifts.T) > least * size.max()
    if moved.mean() < AGREEING:
        return None
    start, shifts = corners[moved] * size, shifts[moved]
    slack = 0.1 + 0.25 * float(np.median(np.hypot(*shifts.T)))
    motion, agree = cv2.estimateAffinePartial2D(start, start + shifts, ransacReprojThreshold=slack)
    if motion is None or agree.sum() < AGREEING * len(corners):
        return None
    if np.abs(motion[:, :2] - np.eye(2)).max() > MOST_ZOOM:
        return None
    if np.ptp(corners[moved][agree[:, 0] > 0], axis=0).min() < LEAST_SPREAD:
        return None
    if _leaves_some_still(before, after, motion):
        return None
    return list((motion @ [*(size / 2), 1] - size / 2) / size)


def _leaves_some_still(before: Grey, after: Grey, motion: cv2.typing.MatLike) -> bool:
    """Whether many pixels are explained by no movement and not by `motion`, beside the reverse.

    Corners alone do not tell, since flow drags a still corner along with an arm beside it.
    """
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    undone = cv2.warpAffine(after, motion, before.shape[::-1], flags=flags, borderMode=_EDGE)
    if_still, if_moved = cv2.absdiff(before, after), cv2.absdiff(before, undone)
    still = np.count_nonzero((if_still < SAME_GREY) & (if_moved >= 2 * SAME_GREY))
    moved = np.count_nonzero((if_moved < SAME_GREY) & (if_still >= 2 * SAME_GREY))
    return bool(still >= MOST_STILL * moved)
