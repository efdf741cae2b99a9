"""Hiding what a camera's masks cover, and all but the hands where its view has changed."""

import math
from collections.abc import Callable, Sequence

import cv2
import numpy as np

from surehand.geometry.boxes import Boxes
from surehand.geometry.images import Image, fit
from surehand.video.privacy.markings import Masks
from surehand.video.privacy.view_matching import TOLERANCE, ReferenceView

BLUR_CELLS = 12
"""A blurred picture holds only this many colours along its longer side, so it cannot be undone."""
BLUR_STEP = 16
"""Coarse colours keep many frames of a moving face from adding up to a sharp one."""
HAND_MARGIN = 0.05
LINGER_S = 2.0
"""Blackouts outlast a match, since a view that is lost for a moment is usually only covered."""

HandsAt = Callable[[float], Boxes]
"""The boxes, in shares of the picture, that surely hold a hand at a time in seconds."""


class Masker:
    """Masks the frames of one video. With no reference nothing matches."""

    def __init__(
        self, masks: Masks, reference: ReferenceView | None = None, hands: HandsAt | None = None
    ) -> None:
        self.masks, self._reference, self._hands_at = masks, reference, hands
        self._matched_at_s = -math.inf
        self._frames = self._blurred = 0

    @property
    def blurred_share(self) -> float:
        """Of the frames given to `mask`, those in which only the hands were left."""
        return self._blurred / max(self._frames, 1)

    def mask(self, time_s: float, image: Image) -> Image:
        """Frames must come in order."""
        self._frames += 1
        if (masked := self.mask_in_view(image)) is not None:
            self._matched_at_s = time_s
            return masked
        self._blurred += 1
        if time_s - self._matched_at_s <= LINGER_S:
            image = self._blacked_out(image)
        return _blurred_around(image, self._hands(time_s, image))

    def mask_in_view(self, image: Image) -> Image | None:
        """None where the masks do not hold."""
        if not self.masks.hide_anything:
            return image
        if self.masks.hands_only or not (self._reference and self._reference.matches(image)):
            return None
        image = self._blacked_out(image)
        if self.masks.working_area is None:
            return image
        area = _window(image, self.masks.working_area, -TOLERANCE * max(image.shape))
        return self._blacked_out(_blurred_around(image, [area]))

    def _blacked_out(self, image: Image) -> Image:
        image = image.copy()
        for region in self.masks.blackouts:
            image[_window(image, region, TOLERANCE * max(image.shape))] = 0
        return image

    def _hands(self, time_s: float, image: Image) -> list[tuple[slice, slice]]:
        boxes = self._hands_at(time_s).tolist() if self._hands_at else []
        return [
            _window(image, box, HAND_MARGIN * (box[2] - box[0]) * image.shape[1]) for box in boxes
        ]


def _window(image: Image, region: Sequence[float], margin: float) -> tuple[slice, slice]:
    """The rows and columns of a region given in shares, grown by a margin in pixels."""
    height, width = image.shape[:2]
    x1, y1, x2, y2 = region

    def span(low: float, high: float) -> slice:
        return slice(max(math.floor(low - margin), 0), max(math.ceil(high + margin), 0))

    return span(y1 * height, y2 * height), span(x1 * width, x2 * width)


def _blurred_around(image: Image, sharp: list[tuple[slice, slice]]) -> Image:
    height, width = image.shape[:2]
    cells = cv2.resize(image, fit(width, height, BLUR_CELLS), interpolation=cv2.INTER_AREA)
    coarse = cells // BLUR_STEP * BLUR_STEP + BLUR_STEP // 2
    blurred = np.asarray(cv2.resize(coarse, (width, height)), np.uint8)
    for window in sharp:
        blurred[window] = image[window]
    return blurred
