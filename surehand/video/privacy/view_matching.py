"""Whether a picture shows the same view as a camera's reference frame.

The reference's landmarks, which are corners of things that stay put, are sought again in the
picture. Hands and people cover some and move others, so the camera's movement is taken to be the
one shift, zoom and turn that most of them agree on.
"""

from collections.abc import Iterable, Sequence
from typing import Self

import cv2
import numpy as np
from numpy.typing import NDArray

from surehand.arrays import Singles
from surehand.geometry.images import Image, fit
from surehand.video.io.decoding import VideoReader
from surehand.video.io.frame_sampling import image_at, quick_images

SIDE = 320
TOLERANCE = 0.01
"""How far any part of the view may have moved, as a share of the picture's longer side."""
FEWEST_LANDMARKS = 4
LEAST_SHARE_OF_LANDMARKS = 0.2
CAPTION_BAND = 0.12
"""Of the height, above and below. A clock that is burnt in there stays put in every view."""
LEAST_SPREAD = 0.25
"""Of the longer side. Landmarks that lie closer together cannot reveal a zoom or a turn."""
LEAST_LIKENESS = 0.75
SAMPLES = 12

_AGREEMENT_PX = 2.0
_PATCH = np.mgrid[-6:7, -6:7].reshape(2, -1).astype(np.float32)


class ReferenceView:
    def __init__(self, image: Image, landmarks: Sequence[tuple[float, float]]) -> None:
        self.landmarks = list(landmarks)
        """x and y, as shares of the picture."""
        height, width = image.shape[:2]
        self._size = fit(width, height, SIDE)
        self._detail = self._detail_of(image)
        self._points = (np.reshape(landmarks, (-1, 2)) * self._size).astype(np.float32)

    @classmethod
    def learnt_from(cls, image: Image, others: Iterable[Image]) -> Self:
        """Other frames of the same video tell the background from the hands and people in it."""
        view = cls(image, cls(image, [])._corners())
        if not view.recognisable:
            return view
        in_place = np.zeros(len(view.landmarks))
        for other in others:
            are, recognised = view._found_again(other)
            moved = np.linalg.norm(are - view._points, axis=1)
            in_place += recognised & (moved <= TOLERANCE * SIDE)
        steady = np.flatnonzero(in_place >= in_place.max() / 2)
        return cls(image, [view.landmarks[index] for index in steady])

    @property
    def recognisable(self) -> bool:
        """A blank or dark frame matches nothing, itself included."""
        return self._suffice(self._points)

    def matches(self, image: Image) -> bool:
        """False also when too little of the view can be seen to tell."""
        height, width = image.shape[:2]
        reshaped = np.abs(np.subtract(fit(width, height, SIDE), self._size)).max()
        if reshaped > TOLERANCE * SIDE or not self.recognisable:
            return False
        are, recognised = self._found_again(image)
        were, are = self._points[recognised], are[recognised]
        if not self._suffice(were):
            return False
        movement, agree = cv2.estimateAffinePartial2D(
            were, are, ransacReprojThreshold=_AGREEMENT_PX
        )
        if movement is None or not self._suffice(were[agree.ravel() > 0]):
            return False
        frame = np.array([(x, y, 1) for x in (0, self._size[0]) for y in (0, self._size[1])])
        moved = np.linalg.norm(frame @ movement.T - frame[:, :2], axis=1)
        return bool(moved.max() <= TOLERANCE * SIDE)

    def holds_throughout(self, video: VideoReader) -> bool:
        """Judged on samples. A lone miss between matches is a hand or a back before the lens."""
        missed = True
        for image in quick_images(video, SAMPLES, SIDE):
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

    def _corners(self) -> list[tuple[float, float]]:
        width, height = self._size
        allowed = np.zeros_like(self._detail)
        allowed[round(CAPTION_BAND * height) : round((1 - CAPTION_BAND) * height)] = 1
        found = cv2.goodFeaturesToTrack(self._detail, 250, 0.01, 7, mask=allowed, blockSize=5)
        corners = [] if found is None else found.reshape(-1, 2).tolist()
        return [(x / width, y / height) for x, y in corners]

    def _found_again(self, image: Image) -> tuple[Singles, NDArray[np.bool_]]:
        """Where each landmark is, and whether it is recognised there."""
        were, detail = self._points, self._detail_of(image)
        found, tracked, _ = cv2.calcOpticalFlowPyrLK(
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
        return are, (tracked.ravel() > 0) & (likeness >= LEAST_LIKENESS)

    def _suffice(self, points: Singles) -> bool:
        if len(points) < max(FEWEST_LANDMARKS, LEAST_SHARE_OF_LANDMARKS * len(self._points)):
            return False
        return bool(np.hypot(*np.ptp(points, axis=0)) >= LEAST_SPREAD * SIDE)


def view_at(
    video: VideoReader, time_s: float, landmarks: Sequence[tuple[float, float]] | None = None
) -> ReferenceView:
    """Give the `landmarks` of an earlier call, or they are learnt from the rest of the video."""
    image = image_at(video, time_s, SIDE)
    if landmarks is not None:
        return ReferenceView(image, landmarks)
    return ReferenceView.learnt_from(image, quick_images(video, SAMPLES, SIDE))


def _patches(detail: NDArray[np.uint8], points: Singles) -> NDArray[np.float32]:
    """A unit vector for each point, so that the product of two is their correlation."""
    x, y = (points[:, [axis]] + _PATCH[axis] for axis in (0, 1))
    patches = cv2.remap(detail, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    centred = patches - patches.mean(axis=1, keepdims=True)
    return np.asarray(centred / (np.linalg.norm(centred, axis=1, keepdims=True) + 1), np.float32)
