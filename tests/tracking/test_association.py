import cv2
import numpy as np
import pytest

from surehand.geometry.boxes import Detections
from surehand.tracking.association import FlowTracker

ROOM, HAND = (
    cv2.blur(np.random.default_rng(side).integers(0, 255, (side, side), np.uint8), (3, 3))
    for side in (160, 40)
)


def track(lefts, *, fps, detected):
    """The left edge of a square that is drawn at `lefts`, in each frame where it was tracked."""
    tracker, rows = FlowTracker(), []
    tracker.update(-1 / fps, ROOM, Detections.of([]))
    for frame, left in enumerate(lefts):
        grey = ROOM.copy()
        grey[60:100, left : left + 40] = HAND
        boxes = [np.array([left, 60, left + 40, 100]) / 160] if frame in detected else []
        now, earlier = tracker.update(frame / fps, grey, Detections.of(boxes, 0.8))
        rows += [now, *earlier]
    rows = np.sort(np.concatenate(rows), order="frame")
    return rows["xyxy"][rows["frame"] > 0, 0] * 160


def test_flow_carries_a_hand_before_and_after_its_only_detection():
    lefts = np.arange(10, 100, 3)
    assert track(lefts, fps=30, detected=[15]) == pytest.approx(lefts, abs=1)


def test_frames_that_are_repeated_to_fill_a_higher_rate_change_nothing():
    lefts = np.arange(10, 100, 3)
    once = track(lefts, fps=30, detected=[15, 20])
    twice = track(np.repeat(lefts, 2), fps=60, detected=[30, 31, 40, 41])
    assert twice == pytest.approx(np.repeat(once, 2))
