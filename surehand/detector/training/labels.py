"""Pseudo-labels: what each frame is taken to show, and where nothing is claimed."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from surehand.geometry.boxes import Boxes, Detections, iou

WHOLE_FRAME: Boxes = np.array([[0, 0, 1, 1]], np.float32)

SAME_HAND = 0.3
"""The overlap from which a faint box is only a second guess at a labelled hand."""


@dataclass(frozen=True, eq=False)
class Label:
    hands: Detections
    unknown: Boxes
    """Regions that may hold a hand with no box, and so must not be learnt as background."""

    @property
    def may_miss_a_hand(self) -> bool:
        return np.array_equal(self.unknown, WHOLE_FRAME)


def make_labels(kept: Sequence[Detections], proposed: Sequence[Detections]) -> list[Label]:
    """Label each frame with its `kept` boxes, out of all that were `proposed` for it.

    A box that was faint or dropped may still be a hand. A frame with fewer hands than usual may
    hide one anywhere.
    """
    usual = _usual_count([len(hands) for hands in kept])
    labels = []
    for hands, candidates in zip(kept, proposed, strict=True):
        elsewhere = iou(candidates.xyxy, hands.xyxy).max(axis=1, initial=0) < SAME_HAND
        unknown = WHOLE_FRAME if len(hands) < usual else candidates.xyxy[elsewhere]
        labels.append(Label(hands, unknown))
    return labels


def _usual_count(counts: list[int]) -> float:
    # A weak detector finds one hand of two in most frames, so the median alone would believe it.
    return float(max(1, np.median(counts), min(2, np.percentile(counts, 95, method="lower"))))
