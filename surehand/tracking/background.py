"""Telling hands from the furniture that a detector mistakes for them."""

from collections import deque

import cv2
import numpy as np

from surehand.geometry.boxes import Boxes
from surehand.geometry.flow import Grey

SIDE = 80
SNAPSHOT_INTERVAL_S = 2.0
SNAPSHOTS = 15
FAMILIAR = 0.3
"""The novelty below which a box shows only background."""


class BackgroundModel:
    """The view without what moves through it: the median picture of the last half minute."""

    def __init__(self) -> None:
        self._snapshots: deque[Grey] = deque(maxlen=SNAPSHOTS)
        self._next_snapshot_s = -np.inf
        self._background = np.zeros((SIDE, SIDE), np.uint8)

    def update(self, time_s: float, grey: Grey) -> None:
        """Frames must come in order."""
        if time_s >= self._next_snapshot_s:
            self._next_snapshot_s = time_s + SNAPSHOT_INTERVAL_S
            self._snapshots.append(_square(grey))
            self._background = np.median(self._snapshots, axis=0).astype(np.uint8)

    def novelty(self, grey: Grey, boxes: Boxes) -> list[float]:
        """How unlike the background each box's content is, from 0."""
        grey = _square(grey)
        cells = (boxes * (SIDE - 1)).astype(int).tolist()
        windows = (np.s_[y1 : y2 + 1, x1 : x2 + 1] for x1, y1, x2, y2 in cells)
        # A correlation, unlike a difference, is blind to the camera's changes of exposure.
        return [
            1 - cv2.matchTemplate(grey[box], self._background[box], cv2.TM_CCOEFF_NORMED).item()
            for box in windows
        ]


def _square(grey: Grey) -> Grey:
    return np.asarray(cv2.resize(grey, (SIDE, SIDE)), np.uint8)
