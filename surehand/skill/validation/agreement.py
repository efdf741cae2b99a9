"""How well raters agree."""

from collections.abc import Sequence

import numpy as np

from surehand.skill.validation.card import Estimate

LEAST_SESSIONS = 3


def icc(ratings: Sequence[Sequence[float]]) -> Estimate | None:
    """ICC(2,1), absolute agreement of single raters, with its 95% interval.

    A row a session and a column a rater, with no gaps. The interval is that of Shrout and Fleiss
    (1979). None if there are too few sessions, or they do not differ.
    """
    from scipy.special import fdtri  # Slow to import, and the server loads this module.

    table = np.array(ratings, dtype=float)
    if len(table) < LEAST_SESSIONS or np.ptp(table.mean(axis=1)) < 1e-9:
        return None
    n, k = table.shape
    sessions, raters = k * table.mean(axis=1).var(ddof=1), n * table.mean(axis=0).var(ddof=1)
    residuals = table - table.mean(axis=0) - table.mean(axis=1, keepdims=True) + table.mean()
    error = (residuals**2).sum() / ((n - 1) * (k - 1))
    disagreement = k * raters + (k * n - k - n) * error
    value = n * (sessions - error) / (n * sessions + disagreement)
    if disagreement < 1e-9 * sessions:
        return Estimate(value=value, low=value, high=value)
    # Satterthwaite's degrees of freedom for a mix of the raters' and the error's mean squares.
    a, b = k * value * raters, (n * (1 + (k - 1) * value) - k * value) * error
    freedom = max((a + b) ** 2 / (a**2 / (k - 1) + b**2 / ((n - 1) * (k - 1))), 1)
    low, high = (
        n * (f * sessions - error) / (disagreement + n * f * sessions)
        for f in (1 / fdtri(n - 1, freedom, 0.975), fdtri(freedom, n - 1, 0.975))
    )
    return Estimate(value=value, low=low, high=high)


def rank_correlation(pairs: Sequence[tuple[float, float]]) -> float | None:
    """Spearman's; None if there are too few pairs, or one side never varies."""
    from scipy.stats import spearmanr

    table = np.array(pairs)
    if len(table) < LEAST_SESSIONS or not np.ptp(table, axis=0).all():
        return None
    return float(spearmanr(table).statistic)
