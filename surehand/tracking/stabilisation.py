"""What a camera's movement means for the metrics: a bump is taken out, and more withholds them."""

import numpy as np
from numpy.typing import NDArray

from surehand.motion.attempts import Span
from surehand.tracking.tracklets import TrackedVideo

PAUSE_S = 1.0
TREMOR_S = 0.5
TREMOR_SHIFT = 0.01
"""A move that is this brief and this small, as a share of the picture, is the bench trembling."""
BUMP_S = 1.0
BUMP_SHARE = 0.1
"""Movement for less time, or for less of the task, leaves the metrics standing."""


def picture_shift(tracked: TrackedVideo) -> NDArray[np.float64]:
    """(frames, 2): how far the camera has moved the picture since the first frame, in pixels."""
    info, steps, time_s = tracked.footage.info, tracked.camera_steps, tracked.tracklets.time_s
    if not len(steps):
        return np.zeros((len(time_s), 2))
    after = np.cumsum(steps[:, 2:], axis=0)
    shifts = np.hstack([after - steps[:, 2:], after]).reshape(-1, 2) * (info.width, info.height)
    return np.column_stack([np.interp(time_s, steps[:, :2].ravel(), axis) for axis in shifts.T])


def camera_moves(tracked: TrackedVideo) -> list[Span]:
    steps = tracked.camera_steps
    moves = np.split(steps, np.flatnonzero(steps[1:, 0] - steps[:-1, 1] >= PAUSE_S) + 1)
    return [
        (float(move[0, 0]), float(move[-1, 1]))
        for move in moves
        if np.diff(move[:, :2]).sum() > TREMOR_S or np.abs(move[:, 2:]).sum() > TREMOR_SHIFT
    ]


def too_unsteady(moves_s: list[Span], span_s: Span) -> str:
    """The reason to withhold a span's movement metrics, if there is one."""
    moving_s = np.diff(np.clip(np.reshape(moves_s, (-1, 2)), *span_s)).sum()
    if moving_s <= BUMP_S or (share := moving_s / (span_s[1] - span_s[0])) <= BUMP_SHARE:
        return ""
    return f"The camera moved during at least {share:.0%} of the task. Fix it on a stand."
