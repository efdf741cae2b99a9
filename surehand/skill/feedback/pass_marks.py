"""A pass mark by contrasting groups: where the novices' and the experts' curves cross."""

from collections.abc import Sequence
from statistics import NormalDist

import numpy as np

from surehand.errors import InputError
from surehand.values import Value

LEAST_PEOPLE = 3


class GroupSpread(Value):
    people: int
    mean: float
    deviation: float
    misjudged: int
    """Novices who would pass, or experts who would fail."""
    expected_misjudged_share: float
    """The same as a share, under the group's normal curve."""


class GroupContrast(Value):
    cutoff: float
    novices: GroupSpread
    experts: GroupSpread


def contrast_groups(
    novices: Sequence[float], experts: Sequence[float], *, higher_is_better: bool
) -> GroupContrast:
    """One value a person. A value at the cutoff passes."""
    if min(len(novices), len(experts)) < LEAST_PEOPLE:
        raise InputError(
            f"Contrasting groups needs {LEAST_PEOPLE} novices and {LEAST_PEOPLE} experts with this "
            f"figure, and there are {len(novices)} and {len(experts)}. Add more, or set it by hand."
        )
    sign = 1 if higher_is_better else -1
    worse, better = sign * np.array(novices, dtype=float), sign * np.array(experts, dtype=float)
    gap = better.mean() - worse.mean()
    if gap <= 1e-9 * np.abs([*worse, *better]).max():
        raise InputError(
            "The experts do no better than the novices on this. Choose another figure."
        )
    # A few people can score alike by chance, which would put the mark right on their score.
    low, high = (NormalDist(g.mean(), max(g.std(ddof=1), gap / 10)) for g in (worse, better))
    cutoff = _crossing(low, high)

    def spread(curve: NormalDist, wrong: Sequence[bool], share: float) -> GroupSpread:
        return GroupSpread(
            people=len(wrong),
            mean=sign * curve.mean,
            deviation=curve.stdev,
            misjudged=sum(wrong),
            expected_misjudged_share=share,
        )

    return GroupContrast(
        cutoff=sign * cutoff,
        novices=spread(low, (worse >= cutoff).tolist(), 1 - low.cdf(cutoff)),
        experts=spread(high, (better < cutoff).tolist(), high.cdf(cutoff)),
    )


def _crossing(low: NormalDist, high: NormalDist) -> float:
    from scipy.optimize import brentq  # Slow to import, and the server loads this module.

    def excess(value: float) -> float:
        return high.pdf(value) - low.pdf(value)

    if excess(low.mean) >= 0 or excess(high.mean) <= 0:
        raise InputError(
            "The novices and the experts overlap so much that their curves do not cross between "
            "their averages. Choose another figure, or set the mark by hand."
        )
    return float(brentq(excess, low.mean, high.mean, xtol=1e-9 * (high.mean - low.mean)))
