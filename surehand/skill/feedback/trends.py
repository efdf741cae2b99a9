"""Whether someone is getting better."""

from collections.abc import Sequence
from itertools import combinations
from statistics import median

LEAST_ATTEMPTS = 3
RECENT_ATTEMPTS = 6
LEAST_GAIN = 0.05
"""A change of less than this share is not worth remarking on."""


def is_improving(values: Sequence[float], *, higher_is_better: bool, least_size: float = 0) -> bool:
    """Whether the Theil-Sen line, which one odd attempt cannot tilt, gains enough end to end.

    The gain is a share of the typical value, or of `least_size` if that is larger.
    """
    slope = median((b - a) / (j - i) for (i, a), (j, b) in combinations(enumerate(values), 2))
    gain = slope * (len(values) - 1) * (1 if higher_is_better else -1)
    return gain > LEAST_GAIN * max(abs(median(values)), least_size)
