"""Boxes in one picture. Corners are shares of its width and height, so they fit it at any size."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

Boxes = NDArray[np.float32]
"""(n, 4): x1, y1, x2, y2."""

CONFIDENT = 0.25
"""The confidence from which a detector's box counts as a hand, as in RoHan."""
POSSIBLE = 0.1
"""The confidence from which a box may continue a track, and is not taken for background."""


@dataclass(frozen=True, eq=False)
class Detections:
    xyxy: Boxes
    confidence: NDArray[np.float32]
    class_id: NDArray[np.int64]

    @classmethod
    def of(cls, xyxy: ArrayLike, confidence: ArrayLike = 1, class_id: ArrayLike = 0) -> Self:
        """From anything array-like; one confidence or class stands for every box."""
        boxes = np.asarray(xyxy, np.float32).reshape(-1, 4)
        return cls(
            boxes,
            np.full(len(boxes), confidence, np.float32),
            np.full(len(boxes), class_id, np.int64),
        )

    def __len__(self) -> int:
        return len(self.xyxy)

    def __getitem__(self, chosen: NDArray[Any]) -> Self:
        return type(self)(self.xyxy[chosen], self.confidence[chosen], self.class_id[chosen])

    def at_least(self, confidence: float) -> Self:
        return self[self.confidence >= confidence]

    def as_class(self, class_id: int) -> Self:
        return self.of(self.xyxy, self.confidence, class_id)

    def __add__(self, other: Self) -> Self:
        return type(self)(
            np.concatenate([self.xyxy, other.xyxy]),
            np.concatenate([self.confidence, other.confidence]),
            np.concatenate([self.class_id, other.class_id]),
        )


def centres(xyxy: Boxes) -> NDArray[np.float32]:
    return (xyxy[..., :2] + xyxy[..., 2:]) / 2


def sizes(xyxy: Boxes) -> NDArray[np.float32]:
    return xyxy[..., 2:] - xyxy[..., :2]


def to_xywh(xyxy: Boxes) -> NDArray[np.float32]:
    """Centre and size, which is how YOLO writes a box."""
    return np.concatenate([centres(xyxy), sizes(xyxy)], axis=-1)


def areas(xyxy: Boxes) -> NDArray[np.float32]:
    return (xyxy[..., 2] - xyxy[..., 0]) * (xyxy[..., 3] - xyxy[..., 1])


def shared_areas(these: Boxes, those: Boxes) -> NDArray[np.float32]:
    """The area of each intersection, broadcast as arithmetic is."""
    sides = np.minimum(these[..., 2:], those[..., 2:]) - np.maximum(these[..., :2], those[..., :2])
    sides = np.maximum(sides, 0)
    return np.asarray(sides[..., 0] * sides[..., 1])


def share_inside(these: Boxes, those: Boxes) -> NDArray[np.float32]:
    """How much of each of these lies within those, from 0 to 1, broadcast as arithmetic is."""
    return np.asarray(shared_areas(these, those) / np.maximum(areas(these), 1e-12))


def iou(these: Boxes, those: Boxes) -> NDArray[np.float32]:
    """Intersection over union of every pair, as (len(these), len(those))."""
    shared = shared_areas(these[:, None], those)
    union = areas(these)[:, None] + areas(those) - shared
    return np.asarray(shared / np.maximum(union, 1e-12), np.float32)
