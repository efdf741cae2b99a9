"""The moment of a video that shows best what a metric means."""

import numpy as np

from surehand.motion.attempts import Span
from surehand.tracking.tracks import Tracks

WINDOW_S = 3
_STEPS_A_SECOND = 5


def key_moment(tracks: Tracks, *, still: bool, within: Span | None = None) -> float | None:
    """The start of the stillest or busiest few seconds of work, if a hand is seen that long."""
    start_s, end_s = within or (0, np.inf)
    steps = np.arange(start_s, min(end_s, tracks.time_s[-1]), 1 / _STEPS_A_SECOND)
    width = WINDOW_S * _STEPS_A_SECOND
    if len(steps) <= width:
        return None
    boxes = tracks.xyxy[np.searchsorted(tracks.time_s, steps)]
    moves = np.linalg.norm(np.diff(boxes[..., :2] + boxes[..., 2:], axis=0), axis=-1)
    travel = np.where(np.isnan(moves).all(axis=1), np.nan, np.nansum(moves, axis=1))
    windows = np.convolve(travel, np.ones(width), mode="valid")
    if np.isnan(windows).all():
        return None
    # Waiting before the task and after it is not hesitation.
    working = np.flatnonzero(windows >= np.nanmedian(windows))
    during = windows[working[0] : working[-1] + 1]
    return float(steps[working[0] + (np.nanargmin(during) if still else np.nanargmax(during))])
