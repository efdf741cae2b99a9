"""A dataset in memory. Pictures stay on disk, and coordinates are shares of their size."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from surehand.detector.data.pictures import read_picture
from surehand.detector.data.summary import DatasetFormat, DatasetSummary
from surehand.detector.weights import hands_among
from surehand.geometry.boxes import Detections
from surehand.geometry.images import Image

Shares = NDArray[np.float64]
"""(n, 2): x and y."""

HAND = "hand"
LANDMARKS = 21

# Labelling tools round, and so overshoot the edge a little.
_EDGE_SLACK = 0.05


@dataclass(frozen=True, eq=False)
class Annotation:
    corners: Shares
    """The box's top left and bottom right."""
    kind: str = HAND
    outline: Sequence[Shares] = ()
    """One polygon for each visible piece."""
    landmarks: Shares | None = None
    """In the order of `surehand.video.hand_model`."""
    class_id: int = 0
    """The number of `kind` in the dataset's own list, from 0."""

    @classmethod
    def around(cls, points: ArrayLike, kind: str = HAND) -> Self:
        """Raises ValueError for points outside the picture."""
        checked = within_picture(points)
        return cls(np.array([checked.min(axis=0), checked.max(axis=0)]), kind)

    @classmethod
    def outlined(cls, polygons: Iterable[ArrayLike], kind: str = HAND) -> Self:
        outline = [within_picture(polygon) for polygon in polygons]
        return replace(cls.around(np.vstack(outline), kind), outline=outline)

    def with_keypoints(self, keypoints: Shares) -> Self:
        """Rows are x, y and perhaps visibility. Only a whole hand's 21 are of use."""
        if not (np.abs(keypoints[:, :2] - 0.5) <= 1).all():
            raise ValueError("keypoints far outside the picture")
        unlabelled = (keypoints[:, :2] <= 0).all(axis=1) | (keypoints[:, 2:] == 0).any(axis=1)
        if len(keypoints) != LANDMARKS or unlabelled.any():
            return self
        return replace(self, landmarks=keypoints[:, :2])


def within_picture(points: ArrayLike) -> Shares:
    shares = np.asarray(points, float).reshape(-1, 2)
    if len(shares) < 2 or not (np.abs(shares - 0.5) <= 0.5 + _EDGE_SLACK).all():
        raise ValueError("too few points, or points outside the picture")
    return shares.clip(0, 1)


def polygons_of(mask: NDArray[np.bool_]) -> list[Shares]:
    """The outer edge of each piece of a mask, without specks."""
    # Contours run through the centres of pixels. Those of finer pixels lie nearer the true edge.
    fine = cv2.resize(mask.astype(np.uint8), None, fx=2, fy=2, interpolation=cv2.INTER_NEAREST)
    contours, _ = cv2.findContours(fine, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return [
        (cv2.approxPolyDP(contour, 1, closed=True)[:, 0] + 0.5) / fine.shape[::-1]
        for contour in contours
        if cv2.contourArea(contour) > max(16, 1e-4 * fine.size)
    ]


def mask_of(polygons: Iterable[Shares], shape: tuple[int, ...]) -> NDArray[np.uint8]:
    """255 inside the polygons, with a soft edge."""
    mask = np.zeros(shape[:2], np.uint8)
    for polygon in polygons:
        eighths = np.round((polygon * mask.shape[::-1] - 0.5) * 8).astype(np.int32)
        cv2.fillPoly(mask, [eighths], 255, cv2.LINE_AA, shift=3)
    return mask


@dataclass(frozen=True, eq=False)
class LabelledImage:
    path: Path
    annotations: Sequence[Annotation]
    scene: str = ""
    held_out: bool = False

    @property
    def hands(self) -> Detections:
        corners = [each.corners for each in self.annotations]
        return Detections.of(corners, class_id=[each.class_id for each in self.annotations])

    def image(self) -> Image:
        return read_picture(self.path)


Picture = tuple[LabelledImage, bytes]
"""An example, whose path gives only a name, and the content of its picture's file."""


@dataclass(frozen=True, eq=False)
class ImageDataset:
    name: str
    examples: Sequence[LabelledImage]
    read_as: DatasetFormat = "yolo"

    @property
    def classes(self) -> list[str]:
        ids = {each.kind: each.class_id for e in self.examples for each in e.annotations}
        return sorted(ids, key=ids.__getitem__)

    @property
    def target_classes(self) -> list[str]:
        """The classes named for a hand or a glove, or all of them if there is none."""
        return hands_among(self.classes) or self.classes

    def targets(self, *, held_out_only: bool = False) -> list[LabelledImage]:
        """The examples to score a detector on, with boxes of `target_classes` alone."""
        wanted = self.target_classes
        return [
            replace(example, annotations=[a for a in example.annotations if a.kind in wanted])
            for example in self.examples
            if example.held_out or not held_out_only
        ]

    def summary(self) -> DatasetSummary:
        annotations = [each for example in self.examples for each in example.annotations]
        return DatasetSummary(
            read_as=self.read_as,
            classes=self.classes,
            pictures=len(self.examples),
            boxes=len(annotations),
            boxes_with_outline=sum(bool(each.outline) for each in annotations),
            boxes_with_landmarks=sum(each.landmarks is not None for each in annotations),
            scenes=len({example.scene for example in self.examples}),
            pictures_held_out=sum(example.held_out for example in self.examples),
        )
