"""Whether a picture shows the same view as a camera's reference frame.

Corners of the reference are sought again in the picture. Hands and people cover some of them and
carry others away, so the camera's movement is the one shift, zoom and turn that most agree on.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from surehand.video.decoding import Image, Video, fit
from surehand.video.glimpses import spread_images

SIDE = 320
TOLERANCE = 0.01
"""How far any part of the view may have moved, as a share of the picture's longer side."""
FEWEST_CORNERS = 6
LEAST_SHARE_OF_CORNERS = 0.12
"""Well above what a clock or logo that is burnt into every picture provides."""
LEAST_SPREAD = 0.25
"""Of the longer side. Corners that lie closer together cannot reveal a zoom or a turn."""
LEAST_LIKENESS = 0.75
SAMPLES = 16

_PATCH = np.mgrid[-6:7, -6:7].reshape(2, -1).astype(np.float32)
_Points = NDArray[np.float32]


class ReferenceView:
    def __init__(self, image: Image) -> None:
        height, width = image.shape[:2]
        self._size = fit(width, height, SIDE)
        self._detail = self._detail_of(image)
        corners = cv2.goodFeaturesToTrack(self._detail, 120, 0.02, 12, blockSize=7)
        self._corners = np.asarray([] if corners is None else corners, np.float32).reshape(-1, 2)
        self._needed = max(FEWEST_CORNERS, LEAST_SHARE_OF_CORNERS * len(self._corners))

    @property
    def recognisable(self) -> bool:
        """A blank or dark frame matches nothing, itself included."""
        return self._suffice(self._corners)

    def matches(self, image: Image) -> bool:
        """False also when too little of the view can be seen to tell."""
        height, width = image.shape[:2]
        reshaped = np.abs(np.subtract(fit(width, height, SIDE), self._size)).max()
        if reshaped > TOLERANCE * SIDE or not self.recognisable:
            return False
        were, are = self._found_again(self._detail_of(image))
        if not self._suffice(were):
            return False
        movement, agree = cv2.estimateAffinePartial2D(were, are, ransacReprojThreshold=1.0)
        if movement is None or not self._suffice(were[agree.ravel() > 0]):
            return False
        frame = np.array([(x, y, 1) for x in (0, self._size[0]) for y in (0, self._size[1])])
        moved = np.linalg.norm(frame @ movement.T - frame[:, :2], axis=1)
        return bool(moved.max() <= TOLERANCE * SIDE)

    def holds_throughout(self, video: Video) -> bool:
        """Judged on samples. A lone miss between matches is a hand or a back before the lens."""
        missed = True
        for image in spread_images(video, SAMPLES, SIDE):
            missed_before, missed = missed, not self.matches(image)
            if missed and missed_before:
                return False
        return not missed

    def _detail_of(self, image: Image) -> NDArray[np.uint8]:
        """Contrast relative to the surroundings, which exposure and soft shadows leave alone."""
        grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
        light = np.log(cv2.resize(grey, self._size, interpolation=cv2.INTER_AREA) + np.float32(30))
        detail = cv2.GaussianBlur(light, (5, 5), 1) - cv2.blur(light, (15, 15))
        return np.asarray(128 + 127 * np.tanh(5 * detail), np.uint8)

    def _found_again(self, detail: NDArray[np.uint8]) -> tuple[_Points, _Points]:
        """Where the corners that are recognised were, and where they are."""
        were = self._corners
        found, followed, _ = cv2.calcOpticalFlowPyrLK(
            self._detail,
            detail,
            were,
            were.copy(),
            winSize=(13, 13),
            maxLevel=1,
            criteria=(cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 10, 0.05),
        )
        are = np.asarray(found, np.float32)
        likeness = (_patches(self._detail, were) * _patches(detail, are)).sum(axis=1)
        recognised = (followed.ravel() > 0) & (likeness >= LEAST_LIKENESS)
        return were[recognised], are[recognised]

    def _suffice(self, corners: _Points) -> bool:
        if len(corners) < self._needed:
            return False
        return bool(np.hypot(*np.ptp(corners, axis=0)) >= LEAST_SPREAD * SIDE)


def _patches(detail: NDArray[np.uint8], points: _Points) -> NDArray[np.float32]:
    """A unit vector for each point, so that the product of two is their correlation."""
    x, y = (points[:, [axis]] + _PATCH[axis] for axis in (0, 1))
    patches = cv2.remap(detail, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    centred = patches - patches.mean(axis=1, keepdims=True)
    return np.asarray(centred / (np.linalg.norm(centred, axis=1, keepdims=True) + 1), np.float32)
