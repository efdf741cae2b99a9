"""Where the experts lie on each metric."""

import statistics
from collections import defaultdict
from collections.abc import Mapping, Sequence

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


def expert_ranges(
    values_by_person: Mapping[str, Sequence[Mapping[str, float]]],
) -> dict[str, ExpertRange]:
    """Ranges by metric key. Each person counts once, with the median of their sessions."""
    typical = defaultdict(list)
    for sessions in values_by_person.values():
        values = defaultdict(list)
        for session in sessions:
            for key, value in session.items():
                values[key].append(value)
        for key, own in values.items():
            typical[key].append(statistics.median(own))
    ranges = {}
    for key, people in typical.items():
        if len(people) >= LEAST_EXPERTS:
            low, median, high = np.percentile(people, [10, 50, 90])
            ranges[key] = ExpertRange(low=low, median=median, high=high, people=len(people))
    return ranges
