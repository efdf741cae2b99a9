"""Where the work starts and ends in a recording, which also holds waiting and fetching tools."""

import numpy as np

from surehand.glove.activity import RATE_HZ, Activity
from surehand.glove.recording import Span, runs

_BREAK_S = 2
"""Stillness that parts one bout of movement from the next."""
_STRAY = 0.03
"""Bouts at either end that together have less than this share of the travel are not work."""
_MOST_REACH_S, _MOST_REACH = 8, 0.1
"""What picking the tools up or laying them down may take, and as a share of the attempt."""
_AT_WORK = 0.75
"""The share of the attempt that the hands spend where they work."""
_LEAST_PAUSE_S = 0.3


def span_of_work(activity: Activity) -> Span | None:
    """From when the hands first settle where they work, to when they last leave that place.

    Where they do not settle there soon, it is from the first movement to the last.
    """
    moves = runs(~activity.still)
    if not len(moves):
        return None
    firsts, lasts = np.maximum(moves[:, 0] - 1, 0), np.minimum(moves[:, 1], len(activity.still) - 1)
    breaks = np.flatnonzero(firsts[1:] - lasts[:-1] >= _BREAK_S * RATE_HZ)
    share = activity.travel[lasts[breaks]] / activity.travel[-1]
    first = firsts[max(breaks[share < _STRAY] + 1, default=0)]
    last = lasts[min(breaks[share > 1 - _STRAY], default=-1)]
    start, end = _without_reaching(activity, slice(first, last + 1))
    return float(activity.time_s[first + start]), float(activity.time_s[first + end])


def _without_reaching(activity: Activity, rows: slice) -> tuple[int, int]:
    """The first and last of the rows that are work, counted from the first of all."""
    posture, still = activity.posture[rows], activity.still[rows]
    last = len(still) - 1
    if not posture.size:
        return 0, last
    distance = np.linalg.norm(posture - np.median(posture, axis=0), axis=1)
    pauses = runs(still & (distance <= np.quantile(distance, _AT_WORK)))
    pauses = pauses[pauses[:, 1] - pauses[:, 0] >= _LEAST_PAUSE_S * RATE_HZ]
    reach = min(_MOST_REACH_S * RATE_HZ, _MOST_REACH * last)
    arrivals, departures = pauses[:, 0], pauses[:, 1] - 1
    return (
        int(min(arrivals[arrivals < reach], default=0)),
        int(max(departures[departures > last - reach], default=last)),
    )
