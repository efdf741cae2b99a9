"""Mending labels from their neighbours in time: a hand neither blinks nor appears for one frame.

Boxes are matched by overlap alone. BoT-SORT expects every frame, and the teacher sees only some.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from surehand.detector.refinement.sampling import Frames
from surehand.detector.training.labels import SAME_HAND
from surehand.geometry.boxes import Detections, iou

REACH_S = 1.0
"""The longest time over which two boxes are taken for one hand."""
TOUCHING = 0.1
STEADY = 0.5
"""The overlap across a gap from which the hand can be placed inside it."""
SURE = 0.7
"""A box this confident may be a hand that moves fast, and is never taken for a flicker."""


def without_flickers(
    frames: Frames, boxes: Sequence[Detections], witnesses: Sequence[Detections]
) -> list[Detections]:
    """Drop an unsure box if no box among the `witnesses` of the frames around it touches it."""
    steady = []
    for index, found in enumerate(boxes):
        around = _around(frames, index)
        if len(around):
            others = np.vstack([witnesses[other].xyxy for other in around])
            touched = iou(found.xyxy, others).max(axis=1, initial=0) >= TOUCHING
            found = found[touched | (found.confidence >= SURE)]
        steady.append(found)
    return steady


def gap_fillers(
    frames: Frames, kept: Sequence[Detections], proposed: Sequence[Detections]
) -> list[Detections]:
    """For each frame, boxes for the hands that it lacks and that frames on both sides have."""
    fillers = []
    for index, found in enumerate(kept):
        around, added = _around(frames, index), Detections.of([])
        for earlier in around[around < index][::-1]:
            for later in around[around > index]:
                start_s, now_s, end_s = frames.time_s[[earlier, index, later]]
                if end_s - start_s <= REACH_S:
                    share = (now_s - start_s) / (end_s - start_s)
                    expected = _between(kept[earlier], kept[later], share)
                    overlap = iou(expected.xyxy, (found + added).xyxy).max(axis=1, initial=0)
                    added += _snapped(expected[overlap < SAME_HAND], proposed[index])
        fillers.append(added)
    return fillers


def _around(frames: Frames, index: int) -> NDArray[np.int64]:
    apart_s = np.abs(frames.time_s - frames.time_s[index])
    return np.flatnonzero((frames.run == frames.run[index]) & (apart_s > 0) & (apart_s <= REACH_S))


def _between(earlier: Detections, later: Detections, share: float) -> Detections:
    overlap = iou(earlier.xyxy, later.xyxy) * (earlier.class_id[:, None] == later.class_id)
    rows, columns = np.nonzero(overlap >= STEADY)
    if len(set(rows)) < len(rows) or len(set(columns)) < len(columns):
        return Detections.of([])  # Hands that cross cannot be told apart.
    xyxy = (1 - share) * earlier.xyxy[rows] + share * later.xyxy[columns]
    return Detections.of(xyxy, earlier.confidence[rows], earlier.class_id[rows])


def _snapped(expected: Detections, faint: Detections) -> Detections:
    """A faint box where the hand should be fits it better than an interpolated one."""
    if not len(faint):
        return expected
    overlap = iou(expected.xyxy, faint.xyxy)
    close = overlap.max(axis=1, keepdims=True) >= STEADY
    xyxy = np.where(close, faint.xyxy[overlap.argmax(axis=1)], expected.xyxy)
    return Detections.of(xyxy, expected.confidence, expected.class_id)
