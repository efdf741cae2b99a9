"""Correlation-based feature selection (Hall 1998), by greedy forward search."""

from collections.abc import Callable
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from surehand.arrays import Floats, Ints, Mask
from surehand.skill.discretisation import discretise, entropy


class CfsSelector(SelectorMixin, BaseEstimator):  # type: ignore[misc]
    """Keeps features that go with the target and not with each other.

    It matches Weka's `CfsSubsetEval -L` with forward `GreedyStepwise`. Classes are compared with
    discretised features by symmetrical uncertainty, and a numeric target by Pearson's r, as Weka
    does on standardised data. After `fit`, `merit_` is the merit of the selection.
    """

    def __init__(self, *, numeric_target: bool = False) -> None:
        self.numeric_target = numeric_target

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:  # noqa: N803
        values, target = validate_data(self, X, y, dtype=np.float64, y_numeric=self.numeric_target)
        compare: Callable[..., Floats]
        if self.numeric_target:
            relevance = _pearson(values, target)
            useful = np.flatnonzero(relevance > 0)
            table, compare = values[:, useful], _pearson
        else:
            classes = np.unique(target, return_inverse=True)[1]
            bins = discretise(values, classes)
            relevance = _symmetrical_uncertainty(bins, classes)
            useful = np.flatnonzero(relevance > 0)
            table, compare = bins[:, useful], _redundancy
        chosen, self.merit_ = _search(relevance[useful], lambda j: compare(table, table[:, j]))
        self.support_ = np.isin(np.arange(values.shape[1]), useful[chosen])
        return self

    def _get_support_mask(self) -> Mask:
        check_is_fitted(self)
        return self.support_

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags


def _search(relevance: Floats, redundancy_with: Callable[[int], Floats]) -> tuple[list[int], float]:
    """Merit is the summed relevance, over the root of the summed matrix of redundancies."""
    chosen: list[int] = []
    merit, numerator, denominator = 0.0, 0.0, 0.0
    overlap = np.zeros(len(relevance))
    while len(chosen) < len(relevance):
        merits = (numerator + relevance) / np.sqrt(denominator + 1 + 2 * overlap)
        merits[chosen] = 0
        best = int(merits.round(12).argmax())
        if merits[best] <= merit + 1e-12:
            break
        chosen.append(best)
        merit = float(merits[best])
        numerator += relevance[best]
        denominator += 1 + 2 * overlap[best]
        overlap += redundancy_with(best)
    return chosen, merit


def _pearson(table: Floats, other: Floats) -> Floats:
    varies = (np.ptp(table, axis=0) > 0) & (np.ptp(other) > 0)
    table, other = table - table.mean(axis=0), other - other.mean()
    norms = np.linalg.norm(table, axis=0) * np.linalg.norm(other)
    correlations: Floats = np.abs(other @ table) / np.where(varies, norms, np.inf)
    return correlations


def _symmetrical_uncertainty(table: Ints, other: Ints) -> Floats:
    shape = (table.max() + 1, other.max() + 1, table.shape[1])
    cells = (table * shape[1] + other[:, None]) * shape[2] + np.arange(shape[2])
    joint = np.bincount(cells.ravel(), minlength=np.prod(shape)).reshape(shape)
    apart = entropy(joint.sum(axis=0)) + entropy(joint.sum(axis=1))
    shared = 2 * (apart - entropy(joint.reshape(-1, shape[2]))) / apart.clip(min=1e-12)
    return np.where(shared > 1e-6, shared, 0)


def _redundancy(table: Ints, other: Ints) -> Floats:
    shared = _symmetrical_uncertainty(table, other)
    # Weka takes two features that share nothing to be wholly redundant.
    return np.where(shared > 0, shared, 1)
