"""Where the experts lie on each metric."""

import statistics
from collections.abc import Iterable, Sequence

import numpy as np

from surehand.values import Value

LEAST_EXPERTS = 3
"""Fewer would show a trainee one or two people's own results."""


class ExpertRange(Value):
    """The 10th, 50th and 90th percentile of the experts."""

    low: float
    median: float
    high: float
    people: int


def expert_range(values_by_person: Iterable[Sequence[float]]) -> ExpertRange | None:
    """Each person counts once, with the median of their sessions. None with too few people."""
    people = [statistics.median(own) for own in values_by_person if own]
    if len(people) < LEAST_EXPERTS:
        return None
    low, median, high = np.percentile(people, [10, 50, 90])
    return ExpertRange(low=low, median=median, high=high, people=len(people))
