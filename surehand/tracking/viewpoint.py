"""Whether the camera faces the subject, which decides which hand is the right one.

A detector's box does not say which hand it holds, but arms move with their hands. If the picture
changes more above the hands than below them, the subject is across the table from the camera.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from surehand.geometry.boxes import Boxes
from surehand.geometry.images import Image
from surehand.tracking.results import Viewpoint

INTERVAL_S = 0.3
VISIBLE_CHANGE = 0.15
CLEAR_RATIO = 1.5


class ViewpointEstimator:
    def __init__(self) -> None:
        self._last: tuple[float, NDArray[np.float32], Boxes] | None = None
        self._changed = np.zeros(2)
        self._watched = np.zeros(2)

    def update(self, time_s: float, image: Image, hands: Boxes) -> None:
        if self._last and time_s - self._last[0] < INTERVAL_S:
            return
        edges = _edges(image)
        if self._last and len(hands) and len(self._last[2]):
            changed = np.abs(edges - self._last[1]) > VISIBLE_CHANGE
            height, width = edges.shape
            boxes = (np.vstack([hands, self._last[2]]) * (width, height, width, height)).astype(int)
            outside = np.ones_like(changed)
            for x1, y1, x2, y2 in boxes:
                outside[y1:y2, x1:x2] = False
            level = int(boxes[:, 1::2].mean())
            for half, rows in enumerate((slice(level), slice(level, None))):
                self._changed[half] += (changed[rows] & outside[rows]).sum()
                self._watched[half] += outside[rows].sum()
        self._last = time_s, edges, hands

    def viewpoint(self) -> Viewpoint | None:
        """None when the arms give no clear answer."""
        above, below = self._changed / np.maximum(self._watched, 1)
        if above > CLEAR_RATIO * below:
            return "facing"
        return "behind" if below > CLEAR_RATIO * above else None


def _edges(image: Image) -> NDArray[np.float32]:
    """Fine relative contrast, which the hands' soft shadows and changes of exposure leave alone."""
    light = np.log(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY) + np.float32(20))
    return np.asarray(cv2.blur(light, (3, 3)) - cv2.blur(light, (13, 13)), np.float32)
