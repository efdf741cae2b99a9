"""Moving a picture onto a canvas, and its boxes and outlines with it."""

from dataclasses import dataclass

import cv2
import numpy as np

from surehand.arrays import Floats, Mask
from surehand.geometry.boxes import Boxes, areas
from surehand.geometry.images import Image, fit

PADDING = (114, 114, 114)
"""The colour of a canvas where no picture is, as YOLO has it."""
MIN_VISIBLE = 0.3


@dataclass(frozen=True, eq=False)
class Warp:
    """An affine map in pixels, counted from the top left corner: `linear @ point + offset`."""

    linear: Floats
    offset: Floats
    picture_wh: tuple[int, int]
    canvas_wh: tuple[int, int]

    def image(self, image: Image) -> Image:
        # OpenCV measures from the centre of the first pixel, and boxes from its corner.
        matrix = np.column_stack([self.linear, self.offset + self.linear @ (0.5, 0.5) - 0.5])
        return np.asarray(cv2.warpAffine(image, matrix, self.canvas_wh, borderValue=PADDING))

    def points(self, xy: Floats) -> Floats:
        """From shares of the picture to shares of the canvas, which they may leave."""
        return np.asarray((xy * self.picture_wh @ self.linear.T + self.offset) / self.canvas_wh)

    def boxes(self, xyxy: Boxes) -> Boxes:
        """The box around each one's corners, which is tight after quarter turns only."""
        return box_around(self.points(xyxy[:, [[0, 1], [2, 1], [2, 3], [0, 3]]].astype(float)))


def box_around(points: Floats) -> Boxes:
    """(..., 4) from (..., points, 2)."""
    return np.concatenate([points.min(axis=-2), points.max(axis=-2)], axis=-1, dtype=np.float32)


def is_visible(xyxy: Boxes) -> Mask:
    """Whether enough of each box lies on the canvas to tell what it holds."""
    return np.asarray(areas(xyxy.clip(0, 1)) > MIN_VISIBLE * areas(xyxy))


def scale_to(image: Image, long_side: int) -> Image:
    height, width = image.shape[:2]
    if max(height, width) == long_side:
        return image
    method = cv2.INTER_AREA if max(height, width) > long_side else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(image, fit(width, height, long_side), interpolation=method))
