"""Where the work starts and ends in a recording, which also holds waiting and fetching tools."""

import numpy as np

from surehand.arrays import Mask, runs
from surehand.glove.analysis.activity import RATE_HZ, Activity
from surehand.glove.recording import Samples
from surehand.motion.attempts import Span

_BREAK_S = 2
"""Stillness that parts one bout of movement from the next."""
_STRAY = 0.03
"""Bouts at either end that together have less than this share of the travel are not work."""
_REACH_S, _MOST_REACH = (0.8, 8), 0.1
"""What picking the tools up or laying them down may take, and as a share of the attempt."""
_AT_WORK = 0.75
"""The share of their movement that the hands make where they work."""
_LEAST_PAUSE_S, _LONGEST_HOLD_S = 0.3, 15


def span_of_work(activity: Activity) -> Span | None:
    """From when the hands first settle where they work, to when they last leave that place.

    Where they do not come from elsewhere, it is from the first movement to the last.
    """
    moving = ~activity.still
    if not moving.any():
        return None
    at_work = _at_work(activity.posture, moving)
    steps = np.diff(activity.travel, prepend=0)
    first = _start(moving, at_work, steps)
    last = len(moving) - 1 - _start(moving[::-1], at_work[::-1], steps[::-1])
    return float(activity.time_s[first]), float(activity.time_s[last])


def _at_work(posture: Samples, moving: Mask) -> Mask:
    """With rates alone there is no posture, and the hands count as always there."""
    distance = np.linalg.norm(posture - np.median(posture[moving], axis=0), axis=1)
    near: Mask = distance <= np.quantile(distance[moving], _AT_WORK)
    return near


def _start(moving: Mask, at_work: Mask, steps: Samples) -> int:
    """The row at which the work begins. Given the rows backwards, it finds the end."""
    moves = runs(moving)
    share = np.cumsum(steps) / steps.sum()
    breaks = np.flatnonzero(moves[1:, 0] - moves[:-1, 1] >= _BREAK_S * RATE_HZ)
    stray = breaks[share[moves[breaks, 1]] < _STRAY]
    pauses = runs(~moving & at_work)
    lengths_s = (pauses[:, 1] - pauses[:, 0]) / RATE_HZ
    # Passing a needle is slow enough to look like a pause, and is work. A long one is waiting.
    arrivals = pauses[(lengths_s >= _LEAST_PAUSE_S) & (lengths_s <= _LONGEST_HOLD_S), 0]
    longest = min(_REACH_S[1] * RATE_HZ, _MOST_REACH * (moves[-1, 1] - moves[0, 0]))
    for first in np.maximum(moves[[0, *(stray + 1)], 0] - 1, 0):
        later = arrivals[arrivals > first]
        if (
            not at_work[first]
            and len(later)
            and _REACH_S[0] * RATE_HZ <= later[0] - first < longest
        ):
            return int(later[0])
    return int(first)
